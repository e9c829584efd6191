import { Decimal } from 'decimal.js';
import { daysBetween, monthsOf } from '../calendar.js';
import type { EmployeeConfig, Kpi } from '../employee/config.js';
import { listed } from '../report/words.js';
import type { MetricInput } from '../results.js';
import { compile, faultyExpression, isNumeric, type Lookup, NO_DIVISOR, namesIn } from './expression.js';
import { Gap } from './gap.js';
import type { Measured } from './measure.js';

export interface KpiValue {
  subject: string | null;
  /** Null where the KPI's `unless` holds. */
  value: Decimal | Gap | null;
  inputs: MetricInput[];
  partial?: string | undefined;
}

/** By KPI, then by subject; the overall value is under null. */
export type KpiValues = Map<string, Map<string | null, KpiValue>>;

type LabelOf = (name: string) => string;

type Input = Pick<KpiValue, 'value' | 'partial'>;

export function numberOf(value: KpiValue['value']): number | null {
  return value instanceof Decimal ? value.toDecimalPlaces(10).toNumber() : null;
}

function readInput(name: string, subject: string | null, measures: Map<string, Measured>, kpis: KpiValues): Input {
  const [key = '', property] = name.split('.');
  const measured = measures.get(key);
  if (!measured) {
    const values = kpis.get(key);
    return values?.get(subject) ?? values?.get(null) ?? { value: null };
  }
  const { period, partial } = measured;
  if (property === 'days') return { value: new Decimal(daysBetween(period.from, period.to) + 1) };
  if (property === 'months') return { value: new Decimal(monthsOf(period).length) };
  return { value: subject === null ? measured.total : measured.of(subject), partial };
}

/** Names the inputs that are to blame, since a reader never sees the formula. */
function noDivisor(inputs: Map<string, Input>, labelOf: LabelOf): Gap {
  const causes = [...inputs].flatMap(([name, { value }]) =>
    value instanceof Decimal && value.lte(0) ? `"${labelOf(name)}" is ${value.isZero() ? 'zero' : 'negative'}` : [],
  );
  return causes.length > 0 ? new Gap('Scorecard', `There is nothing to divide by: ${listed(causes)}.`) : NO_DIVISOR;
}

function formulaOf(
  kpi: Kpi,
  measures: Map<string, Measured>,
  kpis: KpiValues,
  labelOf: LabelOf,
): (subject: string | null) => KpiValue {
  const source = kpi.formula ?? '';
  const formula = compile(source);
  const unless = kpi.unless && compile(kpi.unless.when);
  const names = namesIn(`${source} + ${kpi.unless?.when ?? ''}`).variables;

  return (subject) => {
    const inputs = new Map(names.map((name) => [name, readInput(name, subject, measures, kpis)]));
    const lookup: Lookup = (name) => {
      const value = inputs.get(name)?.value ?? new Gap('Scorecard', `It needs "${name}", which has no value.`);
      if (value instanceof Gap) throw value;
      return value;
    };
    const evaluate = (): KpiValue['value'] => {
      const excused = unless?.(lookup);
      if (excused === true) return null;
      const result = excused instanceof Gap ? excused : formula(lookup);
      if (result === NO_DIVISOR) return noDivisor(inputs, labelOf);
      if (result instanceof Gap) return result;
      const usable = isNumeric(result) && new Decimal(result).abs().lt(1e18);
      return usable ? new Decimal(result) : faultyExpression(source, 'it does not give a number in range');
    };
    return {
      subject,
      value: evaluate(),
      inputs: [...inputs].map(([key, { value }]) => ({ key, value: numberOf(value) })),
      partial: [...inputs.values()].find(({ partial }) => partial)?.partial,
    };
  };
}

/** Subjects with no value make a count a lower bound, and a lower bound of zero says nothing. */
function countOf({ kpi, where }: NonNullable<Kpi['count']>, kpis: KpiValues): KpiValue {
  const test = compile(where);
  const all = [...(kpis.get(kpi)?.values() ?? [])];
  const subjects = all.filter(({ subject }) => subject !== null);
  const verdicts = (subjects.length > 0 ? subjects : all).map(({ subject, value }) => ({
    subject,
    verdict: value instanceof Gap ? value : test(() => value),
  }));
  const unknown = verdicts.filter(({ verdict }) => verdict instanceof Gap);
  const count = verdicts.filter(({ verdict }) => verdict === true).length;
  const gap = unknown[0]?.verdict;
  return {
    subject: null,
    value: count === 0 && gap instanceof Gap ? gap : new Decimal(count),
    inputs: subjects.map(({ subject, value }) => ({ key: kpi, subject: subject ?? '', value: numberOf(value) })),
    partial: gap ? `It leaves out ${listed(unknown.map(({ subject }) => `${subject}`))}, with no value.` : undefined,
  };
}

function valuesOf(kpi: Kpi, measures: Map<string, Measured>, kpis: KpiValues, labelOf: LabelOf): KpiValue[] {
  if (kpi.count) return [countOf(kpi.count, kpis)];
  const formula = formulaOf(kpi, measures, kpis, labelOf);
  if (!kpi.per) return [formula(null)];

  const subjects = measures.get(kpi.per.among)?.subjects ?? [];
  // With no subjects to name, one line still says that the KPI is missing.
  if (subjects instanceof Gap) return [{ ...formula(null), value: subjects }];
  return [...(kpi.per.overall ? [null] : []), ...subjects].map(formula);
}

/** In the scorecard's order, so that a formula can use the KPIs above it. */
export function evaluateKpis(config: EmployeeConfig, measures: Map<string, Measured>): KpiValues {
  const { scorecard } = config;
  const labelOf: LabelOf = (name) => (config.measures[name] ?? scorecard.kpis[name])?.label ?? name;
  const kpis: KpiValues = new Map();
  for (const [key, kpi] of Object.entries(scorecard.kpis))
    kpis.set(key, new Map(valuesOf(kpi, measures, kpis, labelOf).map((value) => [value.subject, value])));
  return kpis;
}
