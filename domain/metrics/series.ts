import { addMonths, monthSpan } from '../calendar.js';
import type { EmployeeConfig } from '../employee/config.js';
import type { MonthlySeries } from '../results.js';
import type { Dataset } from './dataset.js';
import { numberOf } from './kpis.js';
import { evaluateMeasure } from './measure.js';
import { lastClosedMonth } from './window.js';

const MONTHS_SHOWN = 12;

/** Each charted measure, month by month, from the first closed month that the data covers. */
export function monthlySeries({ scorecard, measures }: EmployeeConfig, data: Dataset): MonthlySeries[] {
  const last = lastClosedMonth(data.date);
  const months = Array.from({ length: MONTHS_SHOWN }, (_, index) => addMonths(last, index + 1 - MONTHS_SHOWN));
  const charted = new Set(scorecard.charts.flatMap(({ monthly }) => monthly ?? []));

  return Object.entries(measures)
    .filter(([key]) => charted.has(key))
    .map(([key, measure]) => {
      const type = measure.kind === 'balance' ? 'months_end' : 'months';
      const points = months.map((month) => ({
        month,
        value: numberOf(evaluateMeasure(measure, data, { type, ...monthSpan(month) }).total),
      }));
      const first = points.findIndex(({ value }) => value !== null);
      return { measure: key, points: first < 0 ? [] : points.slice(first) };
    });
}
