import type { ReactNode } from 'react';
import type { KpiValue, Trends } from '../data/api.js';
import { FigureLink } from './figure-link.js';
import { useReading } from './reading.js';
import { valueText } from './value-text.js';

/** The value that a KPI was compared with. It opens in the run that computed it. */
export function PreviousFigure({ metric, history }: { metric: KpiValue; history?: Trends[string] }): ReactNode {
  const { scorecard, baselineDate } = useReading();
  if (metric.previous === null) return null;
  return (
    <FigureLink to={metric} run={history?.find(({ date }) => date === baselineDate)}>
      {valueText(scorecard, { ...metric, value: metric.previous })}
    </FigureLink>
  );
}
