import { html, raw } from 'hono/html';
import type { MarkedToken, Token, Tokens } from 'marked';
import { known } from '../../../domain/report/lex.js';
import { splitNextStep } from '../../../domain/report/next-step.js';
import { type Lead, readLead, renderInline } from '../../../domain/report/tokens.js';
import type { Priority } from '../../../domain/results.js';

type Html = ReturnType<typeof html>;

export const COLOURS = { ink: '#1b1c20', soft: '#62656e', line: '#e6e6ea', accent: '#5e6ad2' };

const PRIORITY_STYLES: Record<Priority, string> = {
  critical: 'background:#c9372c;color:#ffffff',
  high: 'background:#fdeceb;color:#b02a20',
  medium: 'background:#fdf3e1;color:#8a5300',
  low: 'background:#efeff2;color:#55585f',
};

const RATING_COLOURS = new Map([
  ['green', '#1a7f4b'],
  ['amber', '#a36200'],
  ['red', '#c9372c'],
]);

export function priorityHtml(priority: Priority, words: string): Html {
  return html`<span style="padding:2px 8px;border-radius:10px;font-size:12px;font-weight:600;white-space:nowrap;${PRIORITY_STYLES[priority]}">${words}</span>`;
}

/** One block of a message, with its styles inline. Every tag is written here: none comes from the text. */
export function blockHtml(token: MarkedToken): Html {
  switch (token.type) {
    case 'heading':
      return token.depth <= 2
        ? html`<h2 style="margin:30px 0 8px;font-size:17px;font-weight:600">${inline(token.tokens)}</h2>\n`
        : html`<h3 style="margin:22px 0 4px;font-size:15px;font-weight:600">${inline(token.tokens)}</h3>\n`;
    case 'paragraph':
      return html`<p style="margin:10px 0">${inline(token.tokens)}</p>\n`;
    case 'text':
      return html`<div>${inline(token.tokens)}</div>`;
    case 'list':
      return listHtml(token);
    case 'table':
      return tableHtml(token);
    case 'blockquote':
      return html`<blockquote style="margin:10px 0;padding-left:14px;border-left:2px solid ${COLOURS.line}">${known(token.tokens).map(blockHtml)}</blockquote>\n`;
    case 'hr':
      return html`<hr style="margin:20px 0;border:0;border-top:1px solid ${COLOURS.line}">\n`;
    default:
      return html`<pre style="font-size:13px;white-space:pre-wrap">${token.type === 'code' ? token.text : token.raw}</pre>\n`;
  }
}

function inline(tokens: Token[] | undefined): Html {
  const tag = (name: string) => (inner: string) => `<${name}>${inner}</${name}>`;
  const text = (words: string): string => String(html`${words}`);
  return raw(renderInline(tokens, { text, strong: tag('b'), emphasis: tag('i'), code: tag('code') }).trim());
}

/** Flags and answers are set as rows with a title. Any other list keeps its bullets. */
function listHtml(list: Tokens.List): Html {
  const items = list.items.map((item) => {
    const { blocks, next } = splitNextStep(item);
    const [first] = blocks;
    const lead = first?.type === 'text' || first?.type === 'paragraph' ? readLead(first.tokens, []) : null;
    const step = next && html`<div style="margin-top:4px;color:${COLOURS.soft}">${inline(next)}</div>`;
    return { lead, content: html`${lead && leadHtml(lead)}${blocks.slice(lead ? 1 : 0).map(blockHtml)}${step}` };
  });
  if (!list.ordered && items.every(({ lead }) => lead)) {
    const row = `padding:12px 0;border-top:1px solid ${COLOURS.line}`;
    return html`${items.map(({ content }) => html`<div style="${row}">${content}</div>\n`)}`;
  }
  const bullets = items.map(({ content }) => html`<li style="margin:4px 0">${content}</li>\n`);
  const style = 'margin:4px 0;padding-left:22px';
  return list.ordered
    ? html`<ol start="${list.start}" style="${style}">${bullets}</ol>\n`
    : html`<ul style="${style}">${bullets}</ul>\n`;
}

function leadHtml(lead: Lead): Html {
  const title =
    lead.kind === 'flag'
      ? html`${priorityHtml(lead.priority, lead.label)}&nbsp; ${lead.title.replace(/\.$/, '')}`
      : lead.question;
  return html`<div style="margin-bottom:4px;font-weight:600">${title}</div><div>${inline(lead.rest)}</div>`;
}

function tableHtml(table: Tokens.Table): Html {
  const cellStyle = (column: number): string =>
    `padding:6px 0 6px ${column === 0 ? 0 : 14}px;border-bottom:1px solid ${COLOURS.line};vertical-align:top;text-align:${table.align[column] ?? 'left'}`;
  const cellHtml = ({ text, tokens }: Tokens.TableCell, column: number): Html => {
    const colour = table.header[column]?.text === 'Rating' && RATING_COLOURS.get(text.split(/\W/)[0] ?? '');
    return colour ? html`<b style="color:${colour}">${inline(tokens)}</b>` : inline(tokens);
  };
  const head = table.header.map(
    (cell, column) =>
      html`<th style="${cellStyle(column)};font-size:12px;font-weight:500;color:${COLOURS.soft}">${inline(cell.tokens)}</th>`,
  );
  const rows = table.rows.map(
    (row) =>
      html`<tr>${row.map((cell, column) => html`<td style="${cellStyle(column)}">${cellHtml(cell, column)}</td>`)}</tr>\n`,
  );
  return html`<div style="overflow-x:auto"><table width="100%" cellpadding="0" cellspacing="0" style="margin:4px 0 12px;border-collapse:collapse;font-size:13px;line-height:1.35"><tr>${head}</tr>\n${rows}</table></div>\n`;
}
