import { formatDate } from '../../calendar.js';
import type { Scorecard } from '../../employee/config.js';
import { escapeMarkdown, linkName } from '../../report/markdown.js';
import { explainHeld, printMarked, printPrevious, printTarget } from '../../report/references.js';
import type { Figure } from '../figures.js';
import { worsening } from '../ranking.js';

/** "Open balance" inside a sentence, but "DSO" as it is. */
export function inSentence(label: string): string {
  return escapeMarkdown(/^\p{Lu}\p{Ll}/u.test(label) ? label.charAt(0).toLowerCase() + label.slice(1) : label);
}

/** `69.9%, rated amber` */
export function rated(scorecard: Scorecard, figure: Figure): string {
  const value = printMarked(scorecard, figure, { apartFrom: figure.previous === null ? [] : [figure.previous] });
  return figure.status ? `${value}, rated ${escapeMarkdown(figure.status)}` : value;
}

/** A figure's value, rating and target, or why it has none. */
export function stated(scorecard: Scorecard, figure: Figure, { past = false, unnamed = false } = {}): string {
  const { label, subject, unit, value, status, detail } = figure;
  const about = `${escapeMarkdown(label)}${subject && !unnamed ? ` for ${linkName(figure)}` : ''}`;
  if (value === null && !detail.instead)
    return `${about} ${past ? 'had' : 'has'} no value.${detail.missing ? ` ${escapeMarkdown(detail.missing)}` : ''}`;
  const verb = unit === 'count' || value === null || /^\S+s\b/.test(label) ? ':' : past ? ' was' : ' is';
  const target = status && !past && printTarget(scorecard, figure);
  const partial = detail.partial ? ` ${escapeMarkdown(detail.partial)}` : '';
  return `${about}${verb} ${rated(scorecard, figure)}${target ? `; the target is ${target}` : ''}.${explainHeld(scorecard, figure)}${partial}`;
}

/** `up from $5 on December 8, 2026, which is worse`; null where there is nothing to compare. */
export function movement(scorecard: Scorecard, figure: Figure): string | null {
  const { value, previous, previousDate } = figure;
  if (value === null || previous === null || !previousDate) return null;
  if (value === previous) return `unchanged since ${formatDate(previousDate)}`;
  const from = printPrevious(scorecard, figure, { apartFrom: [value] });
  const verdict = ['', ', which is worse', ', which is better'].at(worsening(scorecard, figure));
  return `${value > previous ? 'up' : 'down'} from ${from} on ${formatDate(previousDate)}${verdict}`;
}

/** One figure's movements, each against another day. */
export function trendOf(scorecard: Scorecard, comparisons: Figure[]): string {
  const moves = comparisons.flatMap((figure) => movement(scorecard, figure) ?? []);
  if (moves.length > 0) return moves.map((move, index) => `It is ${index > 0 ? 'also ' : ''}${move}.`).join(' ');
  return 'I have no earlier value to compare it with, so I cannot say which way it is going.';
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}
