import { SUBJECT_KINDS } from '../../names.js';
import { escapeMarkdown } from '../../report/markdown.js';
import { listed } from '../../report/words.js';
import type { Subject } from '../figures.js';
import type { Edition } from '../library.js';
import type { Topic } from '../reading/topic.js';
import { bullets } from './sentences.js';

const MOST_CHOICES = 8;
const MOST_QUOTED = 4;

/** What the employee can answer, from its own scorecard. */
export function menuOf({ config: { scorecard } }: Edition): string[] {
  const kpis = Object.values(scorecard.kpis).filter(({ hidden }) => !hidden);
  const labels = (some: typeof kpis): string =>
    listed(
      some.map(({ label }) => escapeMarkdown(label)),
      30,
    );
  const perKind = SUBJECT_KINDS.flatMap((kind) => {
    const own = kpis.filter(({ per }) => per?.subject === kind);
    return own.length > 0 ? `**A ${kind}**, or which has the most or least: ${labels(own)}.` : [];
  });
  return [
    'You can ask me about:',
    bullets([
      `**A KPI**, its trend, or what is behind it: ${labels(kpis.filter(({ per }) => per?.overall ?? true))}.`,
      ...perKind,
      '**What needs attention**, or what has changed.',
    ]),
  ];
}

export function askWhich(choices: Subject[]): string[] {
  const isMixed = choices.some(({ kind }) => kind !== choices[0]?.kind);
  const lines = choices
    .slice(0, MOST_CHOICES)
    .map(({ name, kind }, index) => `${index + 1}. ${escapeMarkdown(name)}${isMixed ? ` (${kind})` : ''}`);
  return [
    `Which one do you mean?${choices.length > MOST_CHOICES ? ' These are the first that fit.' : ''}`,
    lines.join('\n'),
  ];
}

/** A figure from the question is never repeated, or it would read as the employee's own. */
export function explainUnread({ unread }: Topic): string {
  const words = [...new Set(unread.map(({ text }) => text))].filter((text) => !/\p{N}/u.test(text) && text.length < 40);
  const quoted = listed(
    words.map((text) => `“${escapeMarkdown(text)}”`),
    MOST_QUOTED,
  );
  if (words.length === 0) return 'I cannot filter or compare by a figure that you give.';
  return unread.some(({ isProper }) => isProper)
    ? `I have no client, project, person or KPI that fits ${quoted}.`
    : `I have no figure for ${quoted}, so I cannot answer that as you asked it.`;
}
