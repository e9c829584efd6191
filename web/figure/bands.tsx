import type { ReactNode } from 'react';
import type { Kpi, Scorecard } from '../../domain/employee/config.js';
import { formatBand } from '../../domain/report/figures.js';
import { capitalized } from '../../domain/report/words.js';
import { Status } from '../ui/status.js';

interface Props {
  scale: Scorecard['scale'];
  thresholds: Kpi['thresholds'];
  unit: string;
}

/** What earns each rating. */
export function Bands({ scale, thresholds, unit }: Props): ReactNode {
  if (!thresholds) return null;
  return (
    <ul className="bands">
      {scale.map(({ rating, tone }, index) => {
        const band = thresholds[rating];
        if (!band && index < scale.length - 1) return null;
        return (
          <li key={rating}>
            <Status tone={tone}>{capitalized(rating)}</Status> {band ? formatBand(band, unit) : 'otherwise'}
          </li>
        );
      })}
    </ul>
  );
}
