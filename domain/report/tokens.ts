import type { MarkedToken, Token, Tokens } from 'marked';
import type { Scorecard } from '../employee/config.js';
import { PRIORITIES, type Priority } from '../results.js';
import { known } from './lex.js';
import { type FactAddress, factAddress, passageAddress } from './markdown.js';

export type Scale = Scorecard['scale'];
export type Grade = Scale[number];

/** Drops what would move a cursor, start an escape sequence or turn the text after it around. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]/g, ' ').replace(/[\p{Cc}\p{Bidi_Control}]/gu, '');
}

/** How one kind of output writes the little that a line of a report may hold. */
export interface InlineStyle {
  text(text: string): string;
  strong(inner: string): string;
  emphasis(inner: string): string;
  code(inner: string): string;
  figure?(inner: string, address: FactAddress): string;
}

/**
 * A passage loses its link, and so does a figure unless the style can write one. Any other link, image or HTML is
 * shown as it was typed.
 */
export function renderInline(tokens: Token[] | undefined, style: InlineStyle): string {
  const render = (token: MarkedToken): string => {
    if (token.type === 'strong') return style.strong(renderInline(token.tokens, style));
    if (token.type === 'em') return style.emphasis(renderInline(token.tokens, style));
    if (token.type === 'codespan') return style.code(style.text(printable(token.text)));
    if (token.type === 'link' && passageAddress(token.href)) return renderInline(token.tokens, style);
    if (token.type === 'link' && isFigure(token)) {
      const inner = renderInline(token.tokens, style);
      return style.figure?.(inner, factAddress(token.href) as FactAddress) ?? inner;
    }
    if (token.type === 'br') return ' ';
    return style.text(printable(token.type === 'text' || token.type === 'escape' ? token.text : token.raw));
  };
  return known(tokens).map(render).join('');
}

function isFigure({ href }: Tokens.Link): boolean {
  try {
    return factAddress(href) !== null;
  } catch {
    return false; // Its subject is not percent-encoded text.
  }
}

function plainText(tokens: Token[] | undefined): string {
  return renderInline(tokens, { text: String, strong: String, emphasis: String, code: String });
}

export type Lead =
  | { kind: 'answer'; question: string; grade: Grade | null; rest: Token[] }
  | { kind: 'flag'; priority: Priority; label: string; title: string; rest: Token[] };

/** Recognizes the two bullets with a shape of their own: `**High: Title.** …` and `**Question?** Verdict. …`. */
export function readLead(tokens: Token[] | undefined, scale: Scale): Lead | null {
  const [first, ...rest] = known(tokens);
  if (first?.type !== 'strong') return null;
  const bold = plainText(first.tokens);

  const [, label = '', title = ''] = /^(\w+): (.+)$/.exec(bold) ?? [];
  const priority = PRIORITIES.find((name) => name === label.toLowerCase());
  if (priority) return { kind: 'flag', priority, label, title, rest };

  const [next, ...others] = rest;
  const opening = next?.type === 'text' ? next.text.trimStart() : '';
  const grade = scale.find(({ verdict }) => opening.startsWith(`${verdict}.`));
  if (!grade) return bold.endsWith('?') ? { kind: 'answer', question: bold, grade: null, rest } : null;
  const text = opening.slice(grade.verdict.length + 1);
  return { kind: 'answer', question: bold, grade, rest: [{ type: 'text', raw: text, text }, ...others] };
}

/** The grade that a cell states. Only the Rating column counts, so that a client called Green has no colour. */
export function cellGrade(table: Tokens.Table, column: number, cell: Tokens.TableCell, scale: Scale): Grade | null {
  if (table.header[column]?.text !== 'Rating') return null;
  const [words = ''] = plainText(cell.tokens).toLowerCase().split(/ \(|,/);
  return scale.find(({ rating, verdict }) => [rating.toLowerCase(), verdict.toLowerCase()].includes(words)) ?? null;
}
