import type { Analysis } from '../analysis.js';
import { formatDate } from '../calendar.js';
import { overallMetrics } from '../prose/sheet.js';
import { endedFlags } from '../report/changes.js';
import { escapeMarkdown, linkName } from '../report/markdown.js';
import { labelOf, printPrevious, printValue } from '../report/references.js';
import type { Flag, Metric } from '../results.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import { rankOf } from '../scorecard/rating.js';
import { sameSubject } from './aim.js';
import { dominates } from './contradiction.js';
import type { Insight, InsightKind, Observation } from './memory.js';
import { type Candidate, candidate, isGrounded } from './observation.js';
import { type Point, streakOf, trendStart } from './patterns.js';

export interface Past {
  /** By overall KPI: the days before this one, the oldest first. */
  history: Record<string, Point[]>;
  remembered: Insight[];
}

/** Earlier days on target that make it worth saying so. */
const STEADY_DAYS = 4;

function titleOf({ config }: Analysis, { rule, kpi, subject }: Flag): string {
  const title = escapeMarkdown(config.escalation[rule]?.title ?? rule);
  return subject ? `${title} (${linkName({ key: kpi, subject })})` : title;
}

function notedOf({ remembered }: Past, kind: InsightKind, row: Metric): Insight | undefined {
  return remembered.find((insight) => insight.kind === kind && insight.kpi === row.key && sameSubject(insight, row));
}

function standingFlags(analysis: Analysis): Candidate[] {
  const find = indexMetrics(analysis.metrics);
  return analysis.flags
    .filter(({ snoozed }) => !snoozed)
    .map((flag) => {
      const since = flag.since ?? analysis.date;
      const claim = `Flagged since ${formatDate(since)}: ${titleOf(analysis, flag)}.`;
      return candidate(analysis, [find(flag.kpi, flag.subject) as Metric], {
        kind: 'flag',
        rule: flag.rule,
        claim,
        since,
      });
    });
}

function recoveries(analysis: Analysis): Candidate[] {
  const { baseline, date, metrics } = analysis;
  const find = indexMetrics(metrics);
  return (baseline ? endedFlags(analysis, baseline).cleared : []).flatMap((flag) => {
    const row = find(flag.kpi, flag.subject);
    const stood = flag.since ? `, after it was flagged on ${formatDate(flag.since)}` : '';
    const claim = `Cleared on ${formatDate(date)}${stood}: ${titleOf(analysis, flag)}.`;
    return row ? candidate(analysis, [row], { kind: 'recovery', rule: flag.rule, claim, since: date }) : [];
  });
}

function trends(analysis: Analysis, { history }: Past): Candidate[] {
  const { scorecard } = analysis.config;
  const asked = scorecard.questions.flatMap(({ kpis }) => kpis);
  return overallMetrics(analysis)
    .filter(({ key, status, detail }) => (status || asked.includes(key)) && !detail.partial)
    .sort((a, b) => rankOf(scorecard, b.status) - rankOf(scorecard, a.status))
    .flatMap((metric) => {
      const start = trendStart(history[metric.key] ?? [], metric);
      if (!start) return [];
      const row = { ...metric, previous: start.value, previousStatus: start.status };
      const [from, to, label] = [start.value as number, metric.value as number, labelOf(scorecard, row)];
      const claim = `${label} has been ${to > from ? 'rising' : 'falling'} since ${formatDate(start.date)}.`;
      const figures = `${printPrevious(scorecard, row, { apartFrom: [to] })} to ${printValue(scorecard, row, { apartFrom: [from] })}`;
      const evidence = `${label} ${to > from ? 'rose' : 'fell'} from ${figures}.`;
      return candidate(analysis, [row], { kind: 'trend', claim, evidence, since: start.date });
    });
}

function streaks(analysis: Analysis, past: Past, onTarget: boolean): Candidate[] {
  const { config, flags, date } = analysis;
  return overallMetrics(analysis).flatMap((row) => {
    const history = past.history[row.key] ?? [];
    const streak = streakOf(history, row);
    const rank = rankOf(config.scorecard, row.status);
    const flagged = flags.some(({ kpi, subject }) => kpi === row.key && !subject);
    const worthSaying = onTarget ? rank === 0 && streak.length >= STEADY_DAYS : rank > 0 && !flagged;
    if (!worthSaying || config.scorecard.kpis[row.key]?.ratedBy) return [];
    // The history is only so long. Where the streak fills it, memory may know of an earlier start.
    const noted = streak.length === history.length ? notedOf(past, 'streak', row) : undefined;
    const since = (noted?.cites[0]?.status === row.status && noted.since) || (streak[0]?.date ?? date);
    const claim = `${labelOf(config.scorecard, row)} has been ${escapeMarkdown(row.status as string)} since ${formatDate(since)}.`;
    return candidate(analysis, [row], { kind: 'streak', claim, since });
  });
}

function concentrations(analysis: Analysis, past: Past): Candidate[] {
  const { config, metrics, date } = analysis;
  return Object.entries(config.scorecard.kpis).flatMap(([key, { per, unit, formula = '', hidden }]) => {
    // Only a sum of money has shares that mean something.
    if (!per || hidden || unit !== 'money' || config.measures[formula]?.aggregate !== 'sum') return [];
    const rows = metrics.filter((metric) => metric.key === key && metric.subject && (metric.value ?? 0) > 0);
    const [first, second, third] = rows.sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
    if (!first || !second || !third || !dominates(analysis, first)) return [];
    const since = notedOf(past, 'concentration', first)?.since ?? date;
    const claim = `${labelOf(config.scorecard, first)}: ${linkName(first)} outweighs the others put together.`;
    return candidate(analysis, [first, second], { kind: 'concentration', claim, since });
  });
}

/** For a day with nothing else to note: a figure for later days to be compared with. */
function readings(analysis: Analysis, past: Past): Candidate[] {
  const worth = ({ status, value }: Metric): number => Number(status !== null) + Number(value !== null);
  return analysis.metrics
    .toSorted((a, b) => worth(b) - worth(a))
    .map((row) => {
      const since = notedOf(past, 'reading', row)?.since ?? analysis.date;
      const claim = `Keeping an eye on this since ${formatDate(since)}, with nothing else to note.`;
      return candidate(analysis, [row], { kind: 'reading', claim, since });
    });
}

/** What code notices in a day, the most telling first: at least one thing, and only what passes the gate. */
export function observe(analysis: Analysis, past: Past, allowed: (observation: Observation) => boolean): Observation[] {
  const first = (most: number, candidates: Candidate[]): Observation[] => {
    const chosen: Observation[] = [];
    for (const each of candidates)
      if (chosen.length < most && allowed(each.observation) && isGrounded(analysis, each))
        chosen.push(each.observation);
    return chosen;
  };
  const found = [
    ...first(2, trends(analysis, past)),
    ...first(2, recoveries(analysis)),
    ...first(5, standingFlags(analysis)),
    ...first(2, streaks(analysis, past, false)),
    ...first(1, concentrations(analysis, past)),
    ...first(1, streaks(analysis, past, true)),
  ];
  return found.length > 0 ? found : first(1, readings(analysis, past));
}
