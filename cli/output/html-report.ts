import { html, raw } from 'hono/html';
import type { MarkedToken, Token, Tokens } from 'marked';
import { known } from '../../domain/report/lex.js';
import { splitNextStep } from '../../domain/report/next-step.js';
import { cellGrade, type Lead, readLead, renderInline, type Scale } from '../../domain/report/tokens.js';
import { escapeText, type Html, status } from './html-markup.js';

/** One block of a report. Every tag is written here: none comes from the report's text. */
export function blockHtml(token: MarkedToken, scale: Scale): Html {
  switch (token.type) {
    case 'heading':
      return html`<h${token.depth}>${inline(token.tokens)}</h${token.depth}>`;
    case 'paragraph':
    case 'text':
      return html`<p>${inline(token.tokens)}</p>`;
    case 'list':
      return listHtml(token, scale);
    case 'table':
      return tableHtml(token, scale);
    case 'blockquote':
      return html`<blockquote>${known(token.tokens).map((inner) => blockHtml(inner, scale))}</blockquote>`;
    case 'hr':
      return html`<hr>`;
    default:
      return html`<pre>${token.type === 'code' ? token.text : token.raw}</pre>`;
  }
}

function inline(tokens: Token[] | undefined): Html {
  return raw(
    renderInline(tokens, {
      text: escapeText,
      strong: (inner) => `<strong>${inner}</strong>`,
      emphasis: (inner) => `<em>${inner}</em>`,
      code: (inner) => `<code>${inner}</code>`,
    }).trim(),
  );
}

function listHtml(list: Tokens.List, scale: Scale): Html {
  const items = list.items.map((item) => {
    const { blocks, next } = splitNextStep(item);
    const [first] = blocks;
    const lead = first?.type === 'text' || first?.type === 'paragraph' ? readLead(first.tokens, scale) : null;
    const body = blocks.slice(lead ? 1 : 0).map((block) => blockHtml(block, scale));
    const step = next && html`<p class="next">${inline(next)}</p>`;
    return { kind: lead?.kind, markup: html`<li>${lead && leadHtml(lead)}${body}${step}</li>` };
  });
  const markup = items.map((item) => item.markup);
  if (list.ordered) return html`<ol start="${list.start}">${markup}</ol>`;
  const kind = items[0]?.kind;
  return kind ? html`<ul class="${kind}s">${markup}</ul>` : html`<ul>${markup}</ul>`;
}

function leadHtml(lead: Lead): Html {
  if (lead.kind === 'flag') {
    const title = lead.title.replace(/\.$/, '');
    return html`<h3><span class="priority ${lead.priority}">${lead.label}</span> ${title}</h3><p>${inline(lead.rest)}</p>`;
  }
  const verdict = lead.grade && html`<p class="verdict">${status(lead.grade.tone, lead.grade.verdict)}</p>`;
  const sentences = String(inline(lead.rest)).replace(/(?<=\.) (?=\p{Lu})/gu, '<br>');
  return html`<h3>${lead.question}</h3>${verdict}<p>${raw(sentences)}</p>`;
}

function tableHtml(table: Tokens.Table, scale: Scale): Html {
  const side = (column: number): string => (table.align[column] === 'right' ? 'figure' : 'words');
  const head = table.header.map(
    (cell, column) => html`<th scope="col" class="${side(column)}">${inline(cell.tokens)}</th>`,
  );
  const cellHtml = (cell: Tokens.TableCell, column: number): Html => {
    const text = inline(cell.tokens);
    if (column === 0) return html`<th scope="row">${text}</th>`;
    const grade = cellGrade(table, column, cell, scale);
    return html`<td class="${side(column)}">${grade ? status(grade.tone, text) : withAside(text)}</td>`;
  };
  const rows = table.rows.map((row) => html`<tr>${row.map(cellHtml)}</tr>`);
  return html`<div class="table"><table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

/** A remark such as `(provisional)` goes under its figure, so that a column's digits stay in line. */
function withAside(cell: Html): Html {
  return raw(String(cell).replace(/ \(([\p{L} ]+)\)$/u, '<small>$1</small>'));
}
