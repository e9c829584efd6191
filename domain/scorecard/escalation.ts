import type { EmployeeConfig, Rule, Scorecard } from '../employee/config.js';
import { compile, type Lookup } from '../metrics/expression.js';
import { Gap } from '../metrics/gap.js';
import { linkName } from '../report/markdown.js';
import { explainHeld, labelOf, printReferences, printValue } from '../report/references.js';
import { type Baseline, type Flag, type Metric, PRIORITIES } from '../results.js';
import { factOf } from './facts.js';
import { indexMetrics } from './metric-index.js';
import { rankOf } from './rating.js';

const LARGEST_NAMED = 3;
const UNKNOWN = new Gap('Scorecard', 'The rule needs a KPI that has no value.');

/** What a rule's test may ask of a KPI, after a dot. */
export const RULE_PROPERTIES = ['status', 'previous', 'previous_status', 'threshold', 'partial', 'provisional'];

function lookupIn(scorecard: Scorecard, find: (key: string) => Metric | undefined): Lookup {
  return (name) => {
    const [key = '', property] = name.split('.');
    const metric = find(key);
    if (!metric || metric.detail.missing) throw UNKNOWN;
    if (property === 'status') return metric.status;
    if (property === 'previous_status') return metric.previousStatus;
    if (property === 'partial' || property === 'provisional') return metric.detail[property] !== undefined;
    const { value, previous, threshold } = factOf(scorecard, metric);
    const number = property === 'previous' ? previous : property === 'threshold' ? threshold : value;
    if (number === null || number === undefined) throw UNKNOWN;
    return number;
  };
}

function nameLargest(scorecard: Scorecard, key: string, metrics: Metric[]): string {
  const label = labelOf(scorecard, { key });
  const largest = metrics
    .filter((metric) => metric.key === key && metric.subject && (metric.value ?? 0) > 0)
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0))
    .slice(0, LARGEST_NAMED)
    .map((metric) => `${linkName(metric)} has ${printValue(scorecard, metric)}`);
  return largest.length > 0 ? ` ${label}: ${largest.join('; ')}.` : '';
}

/** The metrics that a rule fires on, the worst first. */
function breaches(
  scorecard: Scorecard,
  rule: Rule,
  metrics: Metric[],
  scope: (subject: string | null) => (key: string) => Metric | undefined,
): Metric[] {
  const test = compile(rule.when);
  const severity = (metric: Metric): number =>
    Math.abs((metric.value ?? 0) - (factOf(scorecard, metric).threshold ?? 0));
  const fired = metrics
    .filter(({ key, subject }) => key === rule.kpi && (subject !== null) === (rule.each !== undefined))
    .filter(({ subject }) => test(lookupIn(scorecard, scope(subject))) === true);
  return fired.sort((a, b) => rankOf(scorecard, b.status) - rankOf(scorecard, a.status) || severity(b) - severity(a));
}

export function flagIdentity({ rule, subject }: Pick<Flag, 'rule' | 'subject'>): string {
  return `${rule}/${subject ?? ''}`;
}

/** Most urgent first. */
export function raiseFlags(
  { scorecard, escalation }: EmployeeConfig,
  metrics: Metric[],
  baseline: Baseline | null,
): Flag[] {
  const find = indexMetrics(metrics);
  // In a rule about one subject, a KPI that has subjects never stands in for a missing one with its overall value.
  const scope = (subject: string | null) => (key: string) => find(key, scorecard.kpis[key]?.per ? subject : null);
  const standing = new Set(baseline?.flags.map(flagIdentity));

  const flags = Object.entries(escalation).flatMap(([key, rule]) =>
    breaches(scorecard, rule, metrics, scope).map((metric): Flag => {
      const { subject, subjectKind } = metric;
      const print = (text: string): string =>
        printReferences(scorecard, text, { key: rule.kpi, subject }, scope(subject));
      const largest = rule.largest ? nameLargest(scorecard, rule.largest, metrics) : '';
      const message = print(rule.message) + explainHeld(scorecard, metric) + largest;
      const isNew = !standing.has(flagIdentity({ rule: key, subject }));
      return {
        rule: key,
        priority: rule.priority,
        kpi: rule.kpi,
        subject,
        subjectKind,
        message,
        nextStep: print(rule.next),
        isNew,
      };
    }),
  );
  return flags.sort((a, b) => PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority));
}
