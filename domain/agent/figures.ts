import { Decimal } from 'decimal.js';
import type { IsoDate } from '../calendar.js';
import type { EmployeeConfig, Measure } from '../employee/config.js';
import { namesIn } from '../metrics/expression.js';
import { nameKey, type SubjectKind } from '../names.js';
import type { Metric } from '../results.js';
import type { Edition, RunAddress } from './library.js';

/** A value that an answer can give. It opens to the KPI that `key` names, in `run`. */
export interface Figure extends Metric {
  /** The key of its KPI, or of the measure or calculation that it is. */
  name: string;
  label: string;
  run: RunAddress;
  /** The day that `previous` is of. */
  previousDate?: IsoDate | undefined;
  /** It was worked out from several subjects' values, so it opens to nothing itself. */
  isCalculated?: boolean;
  /** Whose values it was worked out from, where that is not all. */
  operands?: string[];
}

export interface Subject {
  name: string;
  kind: SubjectKind;
}

export function isKpi({ scorecard }: EmployeeConfig, name: string): boolean {
  return Object.hasOwn(scorecard.kpis, name);
}

/** The measures and KPIs that a KPI is made from. */
export function inputsOf({ scorecard }: EmployeeConfig, key: string): string[] {
  const { formula, count } = scorecard.kpis[key] ?? {};
  return count ? [count.kpi] : formula ? namesIn(formula).variables.filter((name) => !name.includes('.')) : [];
}

/** All the measures beneath a KPI, or the measure itself. */
export function measuresOf(config: EmployeeConfig, name: string): Measure[] {
  if (isKpi(config, name)) return inputsOf(config, name).flatMap((input) => measuresOf(config, input));
  return Object.hasOwn(config.measures, name) ? [config.measures[name] as Measure] : [];
}

/** A value with no rating or past of its own, which opens where `base` does. */
function derive(base: Figure, changes: Partial<Figure> & Pick<Figure, 'name' | 'label' | 'value'>): Figure {
  const { missing, partial, provisional } = base.detail;
  const detail = { inputs: [], ...(changes.value === null && { missing }), partial, provisional };
  return { ...base, status: null, previous: null, previousStatus: null, previousDate: undefined, detail, ...changes };
}

export function figureOf({ config, run, baseline }: Edition, metric: Metric): Figure {
  const label = config.scorecard.kpis[metric.key]?.label ?? metric.key;
  return { ...metric, name: metric.key, label, run, previousDate: baseline?.date };
}

/** Each value of a KPI, or of a measure as the KPIs took it in. */
export function figuresOf(edition: Edition, name: string): Figure[] {
  const { config, metrics, findings } = edition;
  if (isKpi(config, name)) return metrics.filter(({ key }) => key === name).map((each) => figureOf(edition, each));
  const [measure] = measuresOf(config, name);
  const found = new Map<string | null, Figure>();
  for (const host of metrics) {
    const input = host.detail.inputs.find(({ key }) => key === name);
    if (!measure || !input || found.has(host.subject)) continue;
    const unit = measure.unit === 'money' ? findings.currency : measure.unit;
    found.set(host.subject, derive(figureOf(edition, host), { name, label: measure.label, value: input.value, unit }));
  }
  return [...found.values()];
}

export function isAbout(figure: Pick<Metric, 'subject' | 'subjectKind'>, subject: Subject | null): boolean {
  if (!subject) return figure.subject === null;
  return figure.subjectKind === subject.kind && nameKey(figure.subject ?? '') === nameKey(subject.name);
}

export function subjectOf({ subject, subjectKind }: Pick<Metric, 'subject' | 'subjectKind'>): Subject | null {
  return subject && subjectKind ? { name: subject, kind: subjectKind } : null;
}

/** Sets each figure beside its value in an earlier analysis. */
export function comparedWith(figures: Figure[], earlier: Edition | null): Figure[] {
  const names = [...new Set(figures.map(({ name }) => name))];
  const address = ({ name, subject, unit }: Figure): string => `${name}/${unit}/${nameKey(subject ?? '')}`;
  const before = new Map(
    names.flatMap((name) => (earlier ? figuresOf(earlier, name) : [])).map((old) => [address(old), old]),
  );
  return figures.map((figure) => {
    const { value = null, status = null } = before.get(address(figure)) ?? {};
    return {
      ...figure,
      previous: value,
      previousStatus: status,
      previousDate: earlier?.date,
      previousRun: earlier?.run,
    };
  });
}

/** Whether subjects' values can be added up. Ratios, means and extremes cannot. */
export function isAdditive(config: EmployeeConfig, name: string): boolean {
  const terms = isKpi(config, name) ? (config.scorecard.kpis[name]?.formula ?? '').split(/[+-]/) : [name];
  return terms.every((term) => ['sum', 'count'].includes(config.measures[term.trim()]?.aggregate ?? ''));
}

/** Null if any of them has no value. */
export function sumOf(values: (number | null)[]): number | null {
  if (values.includes(null)) return null;
  return values.reduce<Decimal>((sum, value) => sum.plus(value as number), new Decimal(0)).toNumber();
}

export function differenceOf(a: Figure, b: Figure): number | null {
  const signed = sumOf([a.value, b.value && -b.value]);
  return signed && Math.abs(signed);
}

const CALCULATIONS = { total: 'Total', combined: 'Combined', gap: 'Gap in' };

/** A total of all subjects or of some, or the difference between two. */
export function calculated(base: Figure, kind: keyof typeof CALCULATIONS, value: number | null): Figure {
  const label = `${CALCULATIONS[kind]} ${base.label.toLowerCase()}`;
  return derive(base, {
    name: `${kind}_${base.name}`,
    label,
    value,
    subject: null,
    subjectKind: null,
    isCalculated: true,
  });
}
