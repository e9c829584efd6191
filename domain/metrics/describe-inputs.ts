import { addDays, type IsoDate, type Span } from '../calendar.js';
import type { EmployeeConfig, Measure } from '../employee/config.js';
import type { Metric } from '../results.js';
import { lastClosedMonth, parseWindow, periodOf } from './window.js';

export interface DescribedInput {
  /** As the formula writes it. */
  key: string;
  type: 'measure' | 'kpi' | 'length';
  label: string;
  /** The subject that its rows or its own figure are to be opened for. */
  subject: string | null;
  value: number | null;
  unit: string;
  measure: Measure | null;
  period: Span | null;
}

function periodFor(measure: Measure, date: IsoDate): Span | null {
  const window = parseWindow(measure.window);
  if (!window?.length) return null;
  const { type, from, to } = periodOf(window, date, lastClosedMonth(date));
  if (type === 'months_start') return { from: addDays(from, -1), to: addDays(from, -1) };
  return { from: type === 'months_end' ? to : from, to };
}

/** What went into a metric, for a person who opens it. */
export function describeInputs(
  { measures, scorecard }: EmployeeConfig,
  metric: Metric,
  date: IsoDate,
  currency: string,
): DescribedInput[] {
  const unitOf = (unit = 'count'): string => (unit === 'money' ? currency : unit);
  return metric.detail.inputs.map(({ key, value, subject = metric.subject }): DescribedInput => {
    const [name = '', length] = key.split('.');
    const measure = Object.hasOwn(measures, name) ? measures[name] : undefined;
    const plain = { key, value, measure: null, period: null };
    if (length)
      return { ...plain, type: 'length', label: `Number of ${length} in the period`, subject: null, unit: 'count' };
    if (measure)
      return {
        key,
        value,
        type: 'measure',
        label: measure.label,
        subject,
        unit: unitOf(measure.unit),
        measure,
        period: periodFor(measure, date),
      };
    const kpi = scorecard.kpis[name];
    return {
      ...plain,
      type: 'kpi',
      label: kpi?.label ?? key,
      subject: kpi?.per ? subject : null,
      unit: unitOf(kpi?.unit),
    };
  });
}
