import type { Analysis } from '../analysis.js';
import { formatDate } from '../calendar.js';
import { checkGrounding, type Grounding } from '../grounding/index.js';
import type { Findings } from '../results.js';
import { factOf } from '../scorecard/facts.js';
import { changes } from './changes.js';
import { flagList } from './flags.js';
import { flagFacts, glance } from './glance.js';
import { escapeMarkdown, withoutFactLinks } from './markdown.js';
import { scorecardTables } from './scorecard-tables.js';
import { listed } from './words.js';

/** The report by template, as Markdown in which each figure links to its fact. */
export function writeBrief(analysis: Analysis): string {
  const { organization, config, date } = analysis;
  return [
    `# ${escapeMarkdown(organization)}: ${escapeMarkdown(config.employee.name)} brief`,
    `${formatDate(date)}. Written from a template, without a model.`,
    '## At a glance',
    glance(analysis).join('\n'),
    '## What changed',
    changes(analysis).join('\n'),
    '## Flags',
    flagList(analysis).join('\n'),
    '## Scorecard',
    ...scorecardTables(analysis),
  ].join('\n\n');
}

/** Reads the finished text, whoever wrote it, against the day's facts. */
export function groundBrief({ organization, config, metrics, flags, baseline }: Analysis, brief: string): Grounding {
  const facts = [...metrics.map((metric) => factOf(config.scorecard, metric)), ...flagFacts(flags)];
  const former = baseline?.flags.flatMap(({ subject }) => subject ?? []) ?? [];
  const titles = Object.values(config.escalation).map(({ title }) => title);
  const names = [
    organization,
    config.employee.name,
    ...Object.values(config.scorecard.categories),
    ...titles,
    ...former,
  ];
  return checkGrounding(withoutFactLinks(brief), facts, { names });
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
