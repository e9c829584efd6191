import type { Analysis } from '../analysis.js';
import type { Scorecard } from '../employee/config.js';
import { SUBJECT_KINDS, type SubjectKind } from '../names.js';
import type { Metric } from '../results.js';
import { indexMetrics, type MetricIndex } from '../scorecard/metric-index.js';
import { rankOf } from '../scorecard/rating.js';
import { escapeMarkdown, linkName, markdownTable } from './markdown.js';
import { labelOf, printMarked, printPrevious, printTarget } from './references.js';
import { capitalized } from './words.js';

const EMPTY = '–';
const MOST_SUBJECTS = 25;

function valueCell(scorecard: Scorecard, metric: Metric | undefined): string {
  return metric ? printMarked(scorecard, metric, { cents: true }) : EMPTY;
}

function ratingCell(metric: Metric | undefined): string {
  return metric?.status ? escapeMarkdown(metric.status) : EMPTY;
}

function overallTable(scorecard: Scorecard, metrics: Metric[], compared: boolean): string[] {
  const rows = metrics.map((metric) => [
    labelOf(scorecard, metric),
    valueCell(scorecard, metric),
    ...(compared ? [metric.previous === null ? EMPTY : printPrevious(scorecard, metric, { cents: true })] : []),
    ratingCell(metric),
    printTarget(scorecard, metric) ?? EMPTY,
  ]);
  const header = ['KPI', 'Value', ...(compared ? ['Previous'] : []), 'Rating', 'Target'];
  return rows.length > 0 ? [markdownTable(header, rows)] : [];
}

export interface SubjectGrid<Cell> {
  keys: string[];
  subjects: (string | null)[];
  rated(key: string): boolean;
  find: MetricIndex<Cell>;
}

/** A column for each KPI and a row for each subject: the worst rated first, then the largest. */
export function subjectGrid<Cell extends Omit<Metric, 'detail'>>(
  scorecard: Scorecard,
  metrics: Cell[],
): SubjectGrid<Cell> {
  const find = indexMetrics(metrics);
  const keys = [...new Set(metrics.map(({ key }) => key))];
  const rated = (key: string): boolean => {
    const { thresholds, ratedBy, directed } = scorecard.kpis[key] ?? {};
    return Boolean(thresholds ?? ratedBy ?? directed);
  };
  const rank = (subject: string | null): number =>
    Math.max(...keys.map((key) => rankOf(scorecard, find(key, subject)?.status)));
  const size = (subject: string | null): number => find(keys[0] ?? '', subject)?.value ?? 0;
  const subjects = [...new Set(metrics.map(({ subject }) => subject))].sort(
    (a, b) => rank(b) - rank(a) || size(b) - size(a),
  );
  return { keys, subjects, rated, find };
}

function subjectTable(scorecard: Scorecard, kind: SubjectKind, metrics: Metric[]): string[] {
  const { keys, subjects, rated, find } = subjectGrid(scorecard, metrics);
  if (subjects.length === 0) return [];

  const header = keys.flatMap((key) => [labelOf(scorecard, { key }), ...(rated(key) ? ['Rating'] : [])]);
  const rows = subjects
    .slice(0, MOST_SUBJECTS)
    .map((subject) => [
      linkName({ key: keys.find((key) => find(key, subject)) ?? '', subject }),
      ...keys.flatMap((key) => [
        valueCell(scorecard, find(key, subject)),
        ...(rated(key) ? [ratingCell(find(key, subject))] : []),
      ]),
    ]);
  const table = markdownTable([capitalized(kind), ...header], rows);
  return subjects.length > MOST_SUBJECTS ? [table, 'The portal lists the rest.'] : [table];
}

export function scorecardTables({ config: { scorecard }, metrics, baseline }: Analysis): string[] {
  return Object.entries(scorecard.categories).flatMap(([category, title]) => {
    const own = metrics.filter(({ key }) => scorecard.kpis[key]?.category === category && !scorecard.kpis[key].hidden);
    const overall = own.filter(({ key, subject }) => subject === null && (scorecard.kpis[key]?.per?.overall ?? true));
    const tables = [
      ...overallTable(scorecard, overall, baseline !== null),
      ...SUBJECT_KINDS.flatMap((kind) =>
        subjectTable(
          scorecard,
          kind,
          own.filter(({ subjectKind }) => subjectKind === kind),
        ),
      ),
    ];
    return tables.length > 0 ? [`### ${escapeMarkdown(title)}`, ...tables] : [];
  });
}
