import type { ReactElement } from 'react';
import type { Band, Kpi } from '../../../domain/employee/config.js';
import { capitalized } from '../../../domain/report/words.js';
import type { Entries } from '../../ui/form.js';
import { Status } from '../../ui/status.js';
import type { Edits, Profile } from './profile.js';
import { VersionForm } from './version-form.js';

/** A band has at most one edge on each side. The first kind of each includes the edge itself. */
const SIDES = {
  lower: [
    ['min', 'At least'],
    ['above', 'Above'],
  ],
  upper: [
    ['max', 'At most'],
    ['below', 'Below'],
  ],
} as const;

const UNITS: Partial<Record<Kpi['unit'], string>> = { percent: '%', months: 'months', days: 'days', hours: 'hours' };

function bandOf({ text }: Entries, rating: string): Band {
  const names = Object.keys(SIDES).map((side) => `${rating} ${side}`);
  return Object.fromEntries(names.filter(text).map((name) => [text(`${name} kind`), Number(text(name))]));
}

interface Props {
  profile: Profile;
  kpiKey: string;
  kpi: Kpi;
  onDone(): void;
}

export function ThresholdForm({ profile, kpiKey, kpi, onDone }: Props): ReactElement {
  const { scale } = profile.scorecard;
  const banded = scale.slice(0, -1);

  function editsOf(entries: Entries): Edits {
    const bands = banded.map(({ rating }) => [rating, bandOf(entries, rating)] as const);
    return { thresholds: { [kpiKey]: Object.fromEntries(bands.filter(([, band]) => Object.keys(band).length > 0)) } };
  }

  return (
    <VersionForm profile={profile} editsOf={editsOf} onDone={onDone}>
      <p className="soft">
        A value takes the best rating whose band holds it, and is {scale.at(-1)?.rating} otherwise. Leave a side blank
        for no limit.
      </p>
      {banded.map(({ rating, tone }) => (
        <fieldset key={rating}>
          <legend>
            <Status tone={tone}>{capitalized(rating)}</Status>
          </legend>
          <div className="fields">
            {Object.entries(SIDES).map(([side, kinds]) => {
              const band = kpi.thresholds?.[rating] ?? {};
              const [kind] = kinds.find(([each]) => band[each] !== undefined) ?? kinds[0];
              return (
                <div key={side} className="edge">
                  <select name={`${rating} ${side} kind`} aria-label={`Kind of ${side} limit`} defaultValue={kind}>
                    {kinds.map(([value, title]) => (
                      <option key={value} value={value}>
                        {title}
                      </option>
                    ))}
                  </select>
                  <input
                    name={`${rating} ${side}`}
                    aria-label={`${capitalized(rating)} ${side} limit`}
                    type="number"
                    step="any"
                    placeholder="No limit"
                    defaultValue={band[kind]}
                  />
                  <span className="soft">{UNITS[kpi.unit]}</span>
                </div>
              );
            })}
          </div>
        </fieldset>
      ))}
    </VersionForm>
  );
}
