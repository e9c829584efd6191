import type { Analysis } from '../analysis.js';
import { formatDate } from '../calendar.js';
import type { Scorecard } from '../employee/config.js';
import { suppressorOf } from '../memory/aim.js';
import { limitsMoved } from '../memory/apply.js';
import type { Baseline, Flag, Metric } from '../results.js';
import { flagIdentity } from '../scorecard/escalation.js';
import { indexMetrics } from '../scorecard/metric-index.js';
import { escapeMarkdown, linkName } from './markdown.js';
import { labelOf, printPrevious, printValue } from './references.js';
import { listed } from './words.js';

const MOST_CHANGES = 10;

/** A smaller move, as a share of the earlier value, is left to the scorecard. */
const NOTABLE_MOVE = 0.02;

function rerated({ status, previousStatus }: Metric): boolean {
  return status !== null && previousStatus !== null && status !== previousStatus;
}

function moveOf({ value, previous }: Metric): number {
  return value === null || previous === null || value === previous ? 0 : Math.abs((value - previous) / previous);
}

function describeChange(scorecard: Scorecard, metric: Metric): string {
  const { value, previous, subject } = metric;
  const parts: string[] = [];
  if (value !== null && previous !== null && value !== previous) {
    const from = printPrevious(scorecard, metric, { apartFrom: [value] });
    const to = printValue(scorecard, metric, { apartFrom: [previous] });
    parts.push(`${value > previous ? 'rose' : 'fell'} from ${from} to ${to}`);
  }
  if (rerated(metric)) parts.push(escapeMarkdown(`went from ${metric.previousStatus} to ${metric.status}`));
  return `- ${labelOf(scorecard, metric)}${subject ? ` for ${linkName(metric)}` : ''} ${parts.join(', and ')}.`;
}

function flagLine({ config }: Analysis, lead: string, flags: Flag[]): string[] {
  const names = flags.map(({ rule, kpi, subject }) => {
    const title = escapeMarkdown(config.escalation[rule]?.title ?? '');
    return subject ? `${title} (${linkName({ key: kpi, subject })})` : title;
  });
  return names.length > 0 ? [`- ${lead}: ${listed(names, 6)}.`] : [];
}

/** A flag whose KPI has merely lost its value, or part of its data, has not cleared. */
function ended({ config, metrics, flags }: Analysis, baseline: Baseline): Flag[] {
  const find = indexMetrics(metrics);
  const standing = new Set(flags.map(flagIdentity));
  return baseline.flags.filter(({ rule, kpi, subject }) => {
    const { missing, partial } = (find(kpi, subject) ?? find(kpi))?.detail ?? {};
    return config.escalation[rule] && !standing.has(flagIdentity({ rule, subject })) && !missing && !partial;
  });
}

/** The baseline's flags that are gone: those that have `cleared`, and those that a directive's limits have `lifted`. */
export function endedFlags(analysis: Analysis, baseline: Baseline): Record<'cleared' | 'lifted', Flag[]> {
  const gone = ended(analysis, baseline);
  const lifted = gone.filter((flag) =>
    limitsMoved(analysis.config, baseline.directives ?? [], analysis.memory.directives, flag),
  );
  return { cleared: gone.filter((flag) => !lifted.includes(flag)), lifted };
}

export function changes(analysis: Analysis): string[] {
  const { config, metrics, flags, baseline } = analysis;
  if (!baseline) return ['This is the first brief, so there is nothing to compare it with yet.'];

  const { scorecard } = config;
  const asked = scorecard.questions.flatMap(({ kpis }) => kpis);
  // A partial figure moves because data is missing, which is no news about the agency.
  const shown = metrics.filter(
    ({ key, detail }) => !detail.partial && !scorecard.kpis[key]?.hidden && !scorecard.kpis[key]?.ratedBy,
  );
  const overall = shown.filter(({ subject }) => subject === null);
  const moved = overall.filter(
    (metric) => (metric.status || asked.includes(metric.key)) && moveOf(metric) >= NOTABLE_MOVE,
  );
  const notable = new Set([
    ...overall.filter(rerated),
    ...moved.sort((a, b) => moveOf(b) - moveOf(a)),
    ...shown.filter(rerated),
  ]);
  const { cleared, lifted } = endedFlags(analysis, baseline);
  const lines = [
    ...flagLine(
      analysis,
      'Newly flagged',
      flags.filter((flag) => flag.isNew && !suppressorOf(analysis.memory.directives, flag)),
    ),
    ...flagLine(analysis, 'Cleared', cleared),
    ...flagLine(analysis, 'No longer flagged, because of a directive', lifted),
    ...[...notable].slice(0, MOST_CHANGES).map((metric) => describeChange(scorecard, metric)),
  ];
  const since = formatDate(baseline.date);
  return lines.length > 0
    ? [`Since the brief of ${since}:`, '', ...lines]
    : [`Nothing of note since the brief of ${since}.`];
}
