import type { MarkedToken, Token, Tokens } from 'marked';
import { known, lexReport } from '../../domain/report/lex.js';
import { splitNextStep } from '../../domain/report/next-step.js';
import { type InlineStyle, printable, renderInline } from '../../domain/report/tokens.js';
import type { Message } from './channel.js';

/** The body's blocks. A title at the top is left out, because the subject stands in its place. */
export function bodyTokens({ body }: Message): MarkedToken[] {
  const tokens = lexReport(body);
  const [first] = tokens;
  return first?.type === 'heading' && first.depth === 1 && tokens.length > 1 ? tokens.slice(1) : tokens;
}

/** One block of Markdown as lines, for a place that has no lists or tables of its own. */
export function blockLines(token: MarkedToken, style: InlineStyle): string[] {
  const inline = (tokens: Token[] | undefined): string => renderInline(tokens, style).trim();
  switch (token.type) {
    case 'heading':
      return [style.strong(renderInline(token.tokens, { ...style, strong: String }))];
    case 'paragraph':
    case 'text':
      return [inline(token.tokens)];
    case 'list':
      return token.items.flatMap((item, index) =>
        itemLines(item, token.ordered ? `${Number(token.start) + index}.` : '•', style),
      );
    case 'table':
      return token.rows.map((row) => rowLine(token.header, row, style));
    case 'blockquote':
      return known(token.tokens).flatMap((inner) => blockLines(inner, style).map((line) => `│ ${line}`));
    case 'hr':
      return [];
    default:
      return literalLines(token.type === 'code' ? token.text : token.raw, style);
  }
}

export function literalLines(text: string, style: InlineStyle): string[] {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => style.text(printable(line)));
}

function itemLines(item: Tokens.ListItem, marker: string, style: InlineStyle): string[] {
  const { blocks, next } = splitNextStep(item);
  const lines = blocks.flatMap((block) => blockLines(block, style));
  if (next) lines.push(renderInline(next, style).trim());
  return lines.map((line, index) => (index === 0 ? `${marker} ${line}` : `    ${line}`));
}

/** Columns do not line up in a proportional font or on a phone, so each cell is named instead. */
function rowLine(header: Tokens.TableCell[], row: Tokens.TableCell[], style: InlineStyle): string {
  const write = (cell: Tokens.TableCell | undefined): string => renderInline(cell?.tokens, style).trim();
  const name = renderInline(row[0]?.tokens, { ...style, strong: String }).trim();
  const cells = row.flatMap((cell, column) =>
    column === 0 || /^[-–—]?$/.test(write(cell))
      ? []
      : [[write(header[column]), write(cell)].filter(Boolean).join(': ')],
  );
  return `• ${[name && style.strong(name), ...cells].filter(Boolean).join(' · ')}`;
}
