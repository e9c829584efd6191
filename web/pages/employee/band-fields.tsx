import type { ReactElement } from 'react';
import type { Band, Kpi, Scorecard, Thresholds } from '../../../domain/employee/config.js';
import { capitalized } from '../../../domain/report/words.js';
import type { Entries } from '../../ui/form.js';
import { Status } from '../../ui/status.js';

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

/** The bands that were filled in. */
export function thresholdsOf(entries: Entries, grades: Scorecard['scale']): Thresholds {
  const bands = grades.map(({ rating }) => [rating, bandOf(entries, rating)] as const);
  return Object.fromEntries(bands.filter(([, band]) => Object.keys(band).length > 0));
}

interface Props {
  grades: Scorecard['scale'];
  unit: Kpi['unit'];
  thresholds: Thresholds | undefined;
}

export function BandFields({ grades, unit, thresholds }: Props): ReactElement[] {
  return grades.map(({ rating, tone }) => (
    <fieldset key={rating}>
      <legend>
        <Status tone={tone}>{capitalized(rating)}</Status>
      </legend>
      <div className="fields">
        {Object.entries(SIDES).map(([side, kinds]) => {
          const band = thresholds?.[rating] ?? {};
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
              <span className="soft">{UNITS[unit]}</span>
            </div>
          );
        })}
      </div>
    </fieldset>
  ));
}
