import type { Analysis } from '../analysis.js';
import { formatDate } from '../calendar.js';
import { notedBefore } from '../memory/noted-before.js';
import type { Findings } from '../results.js';
import { changes } from './changes.js';
import { flagList } from './flags.js';
import { glance } from './glance.js';
import { escapeMarkdown } from './markdown.js';
import { scorecardTables } from './scorecard-tables.js';
import { listed } from './words.js';

export function titleOf({ organization, config }: Analysis): string {
  return `# ${escapeMarkdown(organization)}: ${escapeMarkdown(config.employee.name)} brief`;
}

/** A model's part of a report, in Markdown. */
export interface Prose {
  summary: string;
  /** A list item for each rating. */
  reasons: string[];
}

function bylineOf(prose: Prose | 'unanswered' | undefined): string {
  if (prose === 'unanswered') return 'Written from a template, because no model answered.';
  return prose ? 'Written with a model, and checked against the records.' : 'Written from a template, without a model.';
}

/** The report, as Markdown in which each figure links to its fact. Code writes all of it but the prose. */
export function writeBrief(analysis: Analysis, prose?: Prose | 'unanswered'): string {
  const { summary = '', reasons = [] } = typeof prose === 'object' ? prose : {};
  const noted = notedBefore(analysis);
  const missed = analysis.missedDates ?? [];
  return [
    titleOf(analysis),
    `${formatDate(analysis.date)}. ${bylineOf(prose)}`,
    ...(missed.length > 0
      ? [`There was no brief on ${listed(missed.map(formatDate), 45)}. This brief covers those days too.`]
      : []),
    ...(summary ? [summary] : []),
    '## At a glance',
    glance(analysis).join('\n'),
    '## What changed',
    changes(analysis).join('\n'),
    '## Flags',
    flagList(analysis).join('\n'),
    ...(noted.length > 0 ? ['## Noted before', noted.join('\n')] : []),
    ...(reasons.length > 0 ? ['## Why these ratings', reasons.join('\n')] : []),
    '## Scorecard',
    ...scorecardTables(analysis),
  ].join('\n\n');
}

/** What the figures rest on, as plain sentences. */
export function basisOf({ periods, directLaborAccounts }: Findings): string[] {
  const lines = Object.entries(periods).map(
    ([window, { from, to }]) => `The ${window}: ${formatDate(from)} to ${formatDate(to)}.`,
  );
  return directLaborAccounts.length > 0
    ? [...lines, `Counted as direct labor: ${listed(directLaborAccounts, 50)}.`]
    : lines;
}

/** Data Quality quotes files and rows rather than KPIs. Code alone writes it, after the grounding gate. */
export function withDataQuality(brief: string, findings: Findings): string {
  const notes = findings.notes.map(
    ({ source, message }) => `- **${escapeMarkdown(source)}:** ${escapeMarkdown(message)}`,
  );
  const sections = [
    brief,
    '## Data Quality',
    notes.join('\n') || 'Every source was read, and nothing is missing or stale.',
  ];
  return `${[...sections, ...basisOf(findings).map(escapeMarkdown)].join('\n\n')}\n`;
}
