import { formatDate } from '../../calendar.js';
import type { Aim, Memory } from '../../memory/memory.js';
import { escapeMarkdown, withoutFactLinks } from '../../report/markdown.js';
import { isAbout, type Subject } from '../figures.js';
import { bullets } from './sentences.js';

const MOST_NOTES = 3;

/** What colleagues have said and earlier runs have noted of a subject, of a KPI, or of both. */
export function memoryOf({ directives, insights }: Memory, subject: Subject | null, kpi?: string): Memory {
  const bears = (aim: Aim): boolean =>
    (!subject || isAbout(aim, subject)) && (!kpi || aim.kpi === kpi || (subject !== null && aim.kpi === null));
  return {
    directives: directives.filter((directive) => directive.kind === 'context' && bears(directive)),
    insights: insights.filter((insight) => insight.kind !== 'reading' && bears(insight)),
  };
}

/** As paragraphs of Markdown. A colleague's words are quoted as theirs, and an insight brings no figure. */
export function describeNoted({ directives, insights }: Memory): string[] {
  const lines = [
    ...directives.slice(-MOST_NOTES).map(({ text }) => `A colleague wrote: “${escapeMarkdown(text)}”`),
    ...insights
      .slice(0, MOST_NOTES)
      .map(({ claim, source }) => `${formatDate(source.date)}: ${withoutFactLinks(claim)}`),
  ];
  return lines.length > 0 ? ['Noted before:', bullets(lines)] : [];
}
