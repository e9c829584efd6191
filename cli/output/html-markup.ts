import { html } from 'hono/html';
import { type Grade, printable } from '../../domain/report/tokens.js';

/** Markup made by the `html` tag, which escapes every string put into it. */
export type Html = ReturnType<typeof html>;

export function escapeText(text: string): string {
  return String(html`${printable(text)}`);
}

/** Colour never stands alone: it comes with its word. */
export function status(tone: Grade['tone'], word: Html | string): Html {
  return html`<span class="status ${tone}">${word}</span>`;
}
