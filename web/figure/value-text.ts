import type { Scorecard } from '../../domain/employee/config.js';
import type { FigureStyle } from '../../domain/report/figures.js';
import { plainValue } from '../../domain/report/references.js';
import type { KpiValue } from '../data/api.js';

/** The same digits as the report prints. */
export function valueText(scorecard: Scorecard, metric: KpiValue, style?: FigureStyle): string {
  return plainValue(scorecard, { ...metric, detail: { inputs: [], instead: metric.instead } }, style);
}
