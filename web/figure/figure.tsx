import type { ReactElement } from 'react';
import type { KpiValue } from '../data/api.js';
import { FigureLink } from './figure-link.js';
import { useReading } from './reading.js';
import { valueText } from './value-text.js';

/** A KPI's value, which opens to how it was computed. One that has no value opens to why. */
export function Figure({ metric }: { metric: KpiValue }): ReactElement {
  const { scorecard } = useReading();
  return (
    <>
      <FigureLink to={metric}>{valueText(scorecard, metric)}</FigureLink>
      {(metric.provisional || metric.partial) && <small> {metric.provisional ? 'provisional' : 'partial'}</small>}
    </>
  );
}
