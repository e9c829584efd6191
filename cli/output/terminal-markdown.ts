import type { MarkedToken, Token, Tokens } from 'marked';
import picocolors from 'picocolors';
import { known, lexReport } from '../../domain/report/lex.js';
import { splitNextStep } from '../../domain/report/next-step.js';
import { cellGrade, type Grade, printable, readLead, renderInline, type Scale } from '../../domain/report/tokens.js';
import type { Priority } from '../../domain/results.js';
import { layOutTable, wrap } from './terminal-table.js';

export interface TerminalOptions {
  width: number;
  color: boolean;
  /** The scorecard's scale. Without it, ratings and verdicts have no colour. */
  scale?: Scale;
}

interface Pen {
  colors: ReturnType<typeof picocolors.createColors>;
  scale: Scale;
}

const TONE_COLORS = { good: 'green', warning: 'yellow', bad: 'red' } as const satisfies Record<Grade['tone'], string>;
const PRIORITY_COLORS = { critical: 'bgRed', high: 'red', medium: 'yellow', low: 'cyan' } as const satisfies Record<
  Priority,
  string
>;

/** A report as a terminal shows it, in lines of at most `width` columns and with no newline at the end. */
export function renderTerminal(markdown: string, { width, color, scale = [] }: TerminalOptions): string {
  const pen = { colors: picocolors.createColors(color), scale };
  return lexReport(markdown)
    .map((token) => blockLines(token, width, pen).join('\n'))
    .join('\n\n');
}

function blockLines(token: MarkedToken, width: number, pen: Pen): string[] {
  const { bold, dim } = pen.colors;
  switch (token.type) {
    case 'heading': {
      const rule = ['━', '─'][token.depth - 1];
      return [...wrap(bold(inline(token.tokens, pen)), width), ...(rule ? [dim(rule.repeat(width))] : [])];
    }
    case 'paragraph':
    case 'text':
      return wrap(sentence(token.tokens, pen), width);
    case 'list':
      return listLines(token, width, pen);
    case 'table':
      return tableLines(token, width, pen);
    case 'blockquote':
      return known(token.tokens).flatMap((inner) => blockLines(inner, width - 2, pen).map((line) => dim('│ ') + line));
    case 'hr':
      return [dim('─'.repeat(width))];
    default:
      return (token.type === 'code' ? token.text : token.raw.trim())
        .split('\n')
        .flatMap((line) => wrap(printable(line), width));
  }
}

function inline(tokens: Token[] | undefined, { colors }: Pen): string {
  return renderInline(tokens, { text: String, strong: colors.bold, emphasis: colors.italic, code: colors.cyan });
}

function sentence(tokens: Token[] | undefined, pen: Pen): string {
  const lead = readLead(tokens, pen.scale);
  const { colors } = pen;
  if (lead?.kind === 'flag') {
    const priority = colors[PRIORITY_COLORS[lead.priority]](`${lead.label.toUpperCase()}:`);
    return colors.bold(`${priority} ${lead.title}`) + inline(lead.rest, pen);
  }
  if (!lead?.grade) return inline(tokens, pen);
  const verdict = colors[TONE_COLORS[lead.grade.tone]](`${lead.grade.verdict}.`);
  return colors.bold(`${lead.question} ${verdict}`) + inline(lead.rest, pen);
}

function listLines(list: Tokens.List, width: number, pen: Pen, nested = false): string[] {
  const items = list.items.map((item, index) => {
    const bullet = nested ? '– ' : '• ';
    const marker = list.ordered ? `${Number(list.start) + index}. ` : bullet;
    const room = width - marker.length;
    const { blocks, next } = splitNextStep(item);
    return blocks
      .flatMap((token) => (token.type === 'list' ? listLines(token, room, pen, true) : blockLines(token, room, pen)))
      .concat(next ? wrap(inline(next, pen), room) : [])
      .map((line, row) => (row === 0 ? pen.colors.dim(marker) : ' '.repeat(marker.length)) + line);
  });
  // Answers and flags, which open in bold, are short paragraphs and need the air.
  const spaced = !nested && list.items.every(({ text }) => text.startsWith('**'));
  return items.flatMap((lines, index) => (spaced && index > 0 ? ['', ...lines] : lines));
}

function tableLines(table: Tokens.Table, width: number, pen: Pen): string[] {
  const paint = (cell: Tokens.TableCell, column: number): string => {
    const grade = cellGrade(table, column, cell, pen.scale);
    const text = inline(cell.tokens, pen);
    return grade ? pen.colors[TONE_COLORS[grade.tone]](text) : text;
  };
  const header = table.header.map((cell) => inline(cell.tokens, pen));
  const rows = table.rows.map((row) => row.map(paint));
  const rightAligned = table.align.map((side) => side === 'right');
  return layOutTable({ header, rows, rightAligned, dim: pen.colors.dim }, width);
}
