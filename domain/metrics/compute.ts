import { addMonths, type Month } from '../calendar.js';
import type { EmployeeConfig, Measure } from '../employee/config.js';
import { reviewData } from '../quality/index.js';
import type { Baseline, Findings, Metric, MetricDetail } from '../results.js';
import type { Dataset } from './dataset.js';
import { directLaborAccounts } from './direct-labor.js';
import { Gap } from './gap.js';
import { evaluateKpis, type KpiValue, numberOf } from './kpis.js';
import { evaluateMeasure, type Measured } from './measure.js';
import { withoutUnoffered } from './optional.js';
import { monthlySeries } from './series.js';
import { lastClosedMonth, parseWindow, periodOf } from './window.js';

export interface Computation {
  /** Not yet rated. */
  metrics: Metric[];
  measures: Map<string, Measured>;
  findings: Findings;
}

function measureAt(measure: Measure, data: Dataset, lastMonth: Month): Measured {
  const window = parseWindow(measure.window) ?? { type: 'none' };
  return evaluateMeasure(measure, data, periodOf(window, data.date, lastMonth));
}

/** The measures that read the books of closed months, which change until the month end is done. */
function readsClosedBooks({ kind, window }: Measure): boolean {
  return (kind === 'ledger' || kind === 'balance') && window !== 'latest';
}

function detailOf({ value, inputs, partial }: KpiValue, instead?: string): MetricDetail {
  return {
    inputs,
    ...(value instanceof Gap && { missing: `${value.source}: ${value.reason}` }),
    ...(value === null && { instead }),
    ...(partial && !(value instanceof Gap) && { partial }),
  };
}

export function computeMetrics(whole: EmployeeConfig, data: Dataset, baseline: Baseline | null): Computation {
  const config = withoutUnoffered(whole, data);
  const lastMonth = lastClosedMonth(data.date);
  const entries = Object.entries(config.measures);
  const measures = new Map(entries.map(([key, measure]) => [key, measureAt(measure, data, lastMonth)]));
  const values = evaluateKpis(config, measures);

  const booksOpen = Number(data.date.slice(8)) < data.settings.booksClosedDay;
  const onBooks = booksOpen ? entries.filter(([, measure]) => readsClosedBooks(measure)) : [];
  const earlier = onBooks.map(([key, measure]) => [key, measureAt(measure, data, addMonths(lastMonth, -1))] as const);
  const settled = booksOpen ? evaluateKpis(config, new Map([...measures, ...earlier])) : values;
  const unsettled = new Set(onBooks.map(([key]) => key));

  const metrics: Metric[] = [];
  for (const [key, kpi] of Object.entries(config.scorecard.kpis))
    for (const [subject, result] of values.get(key) ?? []) {
      const detail = detailOf(result, kpi.unless?.say);
      if (!detail.missing && result.inputs.some((input) => unsettled.has(input.key))) {
        const before = settled.get(key)?.get(subject)?.value;
        detail.provisional = { settled: numberOf(before ?? null), settledInstead: before === null };
        unsettled.add(key);
      }
      metrics.push({
        key,
        subject,
        subjectKind: subject === null ? null : (kpi.per?.subject ?? null),
        value: numberOf(result.value),
        unit: kpi.unit === 'money' ? data.money.currency : kpi.unit,
        status: null,
        previous: null,
        previousStatus: null,
        detail,
      });
    }

  const provisionalMonth = metrics.some(({ detail }) => detail.provisional) ? lastMonth : null;
  const readsBooks = entries.some(([, { kind }]) => kind === 'ledger');
  const findings: Findings = {
    company: Object.values(data.coverage).find(({ company }) => company)?.company ?? null,
    currency: data.money.currency,
    periods: Object.fromEntries(
      entries.flatMap(([key, { window }]) => {
        const { period, subjects } = measures.get(key) as Measured;
        return window?.startsWith('last') && !(subjects instanceof Gap)
          ? [[window, { from: period.from, to: period.to }]]
          : [];
      }),
    ),
    provisionalMonth,
    directLaborAccounts: readsBooks ? directLaborAccounts(data) : [],
    series: monthlySeries(config, data),
    ...reviewData({ config, data, values, measures, provisionalMonth, baseline }),
  };
  return { metrics, measures, findings };
}
