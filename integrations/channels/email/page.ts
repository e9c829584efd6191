import { html } from 'hono/html';
import { printable } from '../../../domain/report/tokens.js';
import { capitalized } from '../../../domain/report/words.js';
import type { Message } from '../channel.js';
import { bodyTokens } from '../lines.js';
import { blockHtml, COLOURS, priorityHtml } from './blocks.js';

const FONT = "font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";

/** Mail clients drop style sheets and lay out tables alone reliably. Nothing is loaded from anywhere. */
export function emailHtml(message: Message): string {
  const { priority, link } = message;
  const subject = printable(message.subject);
  const urgency = priority && html` &nbsp;${priorityHtml(priority, `${capitalized(priority)} priority`)}`;
  const button =
    link &&
    html`<table role="presentation" cellpadding="0" cellspacing="0" style="margin-top:28px"><tr>
<td bgcolor="${COLOURS.accent}" style="border-radius:6px;padding:9px 16px">
<a href="${link.url}" style="color:#ffffff;font-size:14px;font-weight:600;text-decoration:none">${printable(link.label)}</a>
</td></tr></table>`;

  return String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<title>${subject}</title></head>
<body style="margin:0;padding:0;background:#f4f4f6">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" bgcolor="#f4f4f6"><tr><td align="center" style="padding:20px 6px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" bgcolor="#ffffff" style="max-width:680px;table-layout:fixed;border:1px solid ${COLOURS.line};border-radius:10px"><tr>
<td align="left" style="padding:28px 4%;${FONT};font-size:15px;line-height:1.5;color:${COLOURS.ink};word-wrap:break-word">
<p style="margin:0 0 6px;font-size:13px;color:${COLOURS.soft}">${printable(message.sender)}${urgency}</p>
<h1 style="margin:0 0 12px;font-size:22px;line-height:1.25;font-weight:600">${subject}</h1>
${bodyTokens(message).map(blockHtml)}
${button}
</td></tr></table>
</td></tr></table>
</body></html>
`);
}
