import type { ReactElement } from 'react';
import type { KpiValue } from '../../data/api.js';
import { Figure } from '../../figure/figure.js';
import { Rating } from '../../figure/rating.js';

export function Reason({
  label,
  note,
  metric,
}: {
  label: string;
  note: string | null;
  metric: KpiValue;
}): ReactElement {
  return (
    <li>
      <span>
        {label} {note && <small>{note}</small>}
      </span>
      <span className="number">
        <Figure metric={metric} />
      </span>
      <Rating rating={metric.status} />
    </li>
  );
}
