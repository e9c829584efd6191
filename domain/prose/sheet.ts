import type { Analysis } from '../analysis.js';
import type { Scorecard } from '../employee/config.js';
import type { Part } from '../models/request.js';
import { plainValue, printTarget } from '../report/references.js';
import type { Metric } from '../results.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import { kpiOf, targetOf } from '../scorecard/rating.js';

const MOST_SUBJECTS_PER_RULE = 3;

/** The facts that a model may refer to, by reference: `cash` overall, and `ar_overdue.2` for a subject. */
export interface Sheet {
  scorecard: Scorecard;
  facts: Map<string, Metric>;
}

/** A subject keeps one number through all its KPIs. Metrics added at the end leave earlier references as they were. */
export function sheetOf(scorecard: Scorecard, metrics: Metric[]): Sheet {
  const subjects = [...new Set(metrics.flatMap(({ subject }) => subject ?? []))];
  const numbers = new Map(subjects.map((subject, index) => [subject, index + 1]));
  const referenceTo = ({ key, subject }: Metric): string => (subject ? `${key}.${numbers.get(subject)}` : key);
  return { scorecard, facts: new Map(metrics.map((metric) => [referenceTo(metric), metric])) };
}

/** The overall KPIs that people see. */
export function overallMetrics({ config: { scorecard }, metrics }: Pick<Analysis, 'config' | 'metrics'>): Metric[] {
  return metrics.filter(({ key, subject }) => {
    const kpi = scorecard.kpis[key];
    return subject === null && kpi && !kpi.hidden && (kpi.per?.overall ?? true);
  });
}

/** The overall KPIs, and those of the first few subjects that each rule has flagged. */
export function headlineMetrics(analysis: Pick<Analysis, 'config' | 'metrics' | 'flags'>): Metric[] {
  const find = indexMetrics(analysis.metrics);
  const awake = analysis.flags.filter(({ snoozed }) => !snoozed);
  const flagged = [...new Set(awake.map(({ rule }) => rule))].flatMap((rule) =>
    awake.filter((flag) => flag.rule === rule).slice(0, MOST_SUBJECTS_PER_RULE),
  );
  return [
    ...new Set([...overallMetrics(analysis), ...flagged.flatMap(({ kpi, subject }) => find(kpi, subject) ?? [])]),
  ];
}

/** "Below the target of 3 months" reads better than "of at least 3 months". */
export function printBareTarget(scorecard: Scorecard, metric: Metric): string | null {
  const target = printTarget(scorecard, metric);
  return target?.includes(' and ') ? target : (target?.replace(/^(at least|at most|above|below) /, '') ?? null);
}

/** Code says which side of its target a value is on. Left to compare the two, a small model is wrong half the time. */
function standing(scorecard: Scorecard, metric: Metric): string[] {
  const { value, status } = metric;
  const kpi = kpiOf(scorecard, metric);
  const edges = Object.values((kpi && targetOf(scorecard, kpi)) ?? {});
  if (!status || value === null || edges.length === 0) return [];
  const inside = edges.length > 1 ? 'within' : 'at';
  const side = value < Math.min(...edges) ? 'below' : value > Math.max(...edges) ? 'above' : inside;
  return [`${side} the target of ${printBareTarget(scorecard, metric)}`];
}

function movement(scorecard: Scorecard, metric: Metric): string[] {
  const { value, previous } = metric;
  if (value === null || previous === null || value === previous) return [];
  const before = plainValue(scorecard, { ...metric, value: previous }, { apartFrom: [value] });
  return [`${value > previous ? 'up' : 'down'} from ${before}`];
}

/** A fact in words that pass the gate, so that a model which only copies them is right. */
export function stateFact(scorecard: Scorecard, metric: Metric, { bestRating = true } = {}): string {
  const { key, subject, status, detail } = metric;
  const name = `${scorecard.kpis[key]?.label ?? key}${subject ? ` for ${subject}` : ''}`;
  const figure =
    plainValue(scorecard, metric) + (detail.provisional ? ' (provisional)' : detail.partial ? ' (partial)' : '');
  const stated = metric.unit === 'count' || metric.value === null ? `${name}: ${figure}` : `${name} is ${figure}`;
  const notes = [
    ...movement(scorecard, metric),
    ...standing(scorecard, metric),
    ...(status && (bestRating || status !== scorecard.scale[0]?.rating) ? [`rated ${status}`] : []),
  ];
  return `${[stated, ...notes].join(', ')}.`;
}

/** A line for each fact. A subject's name comes from a source, so those lines are untrusted. */
export function describeSheet({ scorecard, facts }: Sheet, options?: { bestRating: boolean }): Part[] {
  const lines = (named: boolean): string =>
    [...facts]
      .filter(([, { subject }]) => (subject !== null) === named)
      .map(([reference, metric]) => `{${reference}} ${stateFact(scorecard, metric, options)}`)
      .join('\n');
  const parts = [
    { kind: 'wording', text: lines(false) },
    { kind: 'untrusted', text: lines(true) },
  ] as const;
  return parts.filter(({ text }) => text);
}

/** What every prompt that asks for prose about facts says. */
export const CITING_RULES = `Code has computed every figure and decided every rating. A checker reads what you write, and rejects it for one wrong claim.
- To give a figure, write its reference in braces, and code prints it: {key} is the value, {key.target} the target, {key.previous} the earlier value and {key.change} the size of the move.
- Use only the facts given. Do no arithmetic, and give no forecast, record or cause.
- Keep a sentence about a fact plain. Call the fact by its label, and use the verbs "is", "rose" and "fell".
- Put advice in a sentence of its own, with no figure in it.
- Write plain English text, with no Markdown and no links.`;
