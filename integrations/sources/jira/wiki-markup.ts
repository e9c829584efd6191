import type { MarkedToken, Token } from 'marked';
import { known, lexReport } from '../../../domain/report/lex.js';
import { type InlineStyle, renderInline } from '../../../domain/report/tokens.js';

/** What would begin a macro, a link, a mention, an image or a table stays text. */
const text = (plain: string): string => plain.replace(/[{}[\]!|*^~]/g, '\\$&');

const STYLE: InlineStyle = {
  text,
  strong: (inner) => `*${inner}*`,
  emphasis: (inner) => `_${inner}_`,
  code: (inner) => `{{${inner}}}`,
};

function linesOf(token: MarkedToken, bullets: string): string[] {
  const inline = (tokens: Token[] | undefined): string => renderInline(tokens, STYLE);
  if (token.type === 'heading') return [`h${token.depth}. ${inline(token.tokens)}`];
  if (token.type === 'paragraph' || token.type === 'text') return [inline(token.tokens)];
  if (token.type === 'code') return ['{noformat}', token.text.replace(/\{noformat/gi, '{ noformat'), '{noformat}'];
  if (token.type === 'table')
    return [token.header, ...token.rows].map((row) => `|${row.map((cell) => inline(cell.tokens) || ' ').join('|')}|`);
  if (token.type !== 'list') return [text(token.raw.trim())];
  const deeper = bullets + (token.ordered ? '#' : '*');
  return token.items.flatMap(({ tokens }) =>
    known(tokens)
      .filter(({ type }) => type !== 'checkbox')
      .flatMap((part) => linesOf(part, deeper))
      .map((line, index) => (index === 0 ? `${deeper} ${line}` : line)),
  );
}

/** Markdown as version 2 of the API takes it, on Cloud and Data Center alike. */
export function wikiMarkupOf(markdown: string): string {
  return lexReport(markdown)
    .map((token) => linesOf(token, '').join('\n'))
    .join('\n\n');
}
