import type { types } from '@slack/bolt';
import { type InlineStyle, printable } from '../../../domain/report/tokens.js';
import { capitalized } from '../../../domain/report/words.js';
import type { Message } from '../channel.js';
import { blockLines, bodyTokens, literalLines } from '../lines.js';

const HEADER_LENGTH = 150;
const SECTION_LENGTH = 3000;
/** Of Slack's 50 blocks, the rest are for the header and the footer. */
const BODY_BLOCKS = 45;
/** Slack does not say where `msg_blocks_too_long` begins. This is under the 12,000 that it allows for Markdown. */
const BODY_LENGTH = 9000;

/** mrkdwn cannot escape its own marks, so they give way to characters that look the same. */
const SAFE: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '*': '∗', '~': '∼', '`': 'ˋ', _: 'ˍ' };

function escapeText(text: string): string {
  return printable(text).replace(/[&<>*~`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, (mark) => SAFE[mark] ?? mark);
}

const MRKDWN: InlineStyle = {
  text: escapeText,
  strong: (inner) => `*${inner}*`,
  emphasis: (inner) => `_${inner}_`,
  code: (inner) => `\`${inner}\``,
};

/** Without `verbatim`, Slack turns a plain @channel into a ping and a bare address into a link. */
function mrkdwn(text: string): types.MrkdwnElement {
  return { type: 'mrkdwn', text, verbatim: true };
}

/** Cuts between words where there are any, so that no figure is shown in part, and never inside a character or entity. */
function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length - 1);
  const space = start.trimEnd().lastIndexOf(' ');
  return `${space > 0 ? start.slice(0, space) : start.replace(/&\w*$|[\ud800-\udbff]$/, '')}…`;
}

/** One Slack message. `text` is what a notification shows. */
export function slackMessage(message: Message): { text: string; blocks: types.KnownBlock[] } {
  const { priority, link } = message;
  const subject = shorten(printable(message.subject).trim() || 'Message', HEADER_LENGTH);
  const urgency = priority && `${capitalized(priority)} priority`;
  const byline = [urgency && `*${urgency}*`, shorten(escapeText(message.sender), HEADER_LENGTH).trim()].filter(Boolean);
  const { texts, whole } = topOf(partsOf(message));
  const footer = [
    !whole && 'This is the first part. The rest is in the portal.',
    link && `<${link.url.replace(/[<>|\s]/g, encodeURIComponent).replaceAll('&', '&amp;')}|${escapeText(link.label)}>`,
  ].filter(Boolean);

  const title = subject.replaceAll('<', '‹').replaceAll('>', '›');
  const blocks: types.KnownBlock[] = [{ type: 'header', text: { type: 'plain_text', text: title, emoji: false } }];
  if (byline.length > 0) blocks.push({ type: 'context', elements: [mrkdwn(byline.join(' · '))] });
  for (const text of texts) blocks.push({ type: 'section', text: mrkdwn(text) });
  if (footer.length > 0) blocks.push({ type: 'section', text: mrkdwn(footer.join(' ')) });
  return { text: escapeText(urgency ? `${urgency}: ${subject}` : subject), blocks };
}

/** The body's lines, divided at each main heading. */
function partsOf(message: Message): string[][] {
  if (message.format === 'letter') return [literalLines(message.body, MRKDWN)];
  const parts: string[][] = [[]];
  let underHeading = false;
  for (const token of bodyTokens(message)) {
    if (token.type === 'heading' && token.depth <= 2) parts.push([]);
    parts.at(-1)?.push(...(underHeading ? [] : ['']), ...blockLines(token, MRKDWN));
    underHeading = token.type === 'heading';
  }
  return parts;
}

/** Keeps whole parts from the top. One that does not fit is cut only if the message would otherwise say little. */
function topOf(parts: string[][]): { texts: string[]; whole: boolean } {
  const kept: string[] = [];
  let length = 0;
  for (const lines of parts) {
    const texts = sectionTexts(lines);
    const isLeftOut = length > SECTION_LENGTH && length + texts.join('').length > BODY_LENGTH;
    for (const text of texts) {
      length += text.length;
      if (isLeftOut || length > BODY_LENGTH || kept.length === BODY_BLOCKS) return { texts: kept, whole: false };
      kept.push(text);
    }
  }
  return { texts: kept, whole: parts.flat().every((line) => line.length <= SECTION_LENGTH) };
}

function sectionTexts(lines: string[]): string[] {
  const texts: string[] = [];
  for (const line of lines.map((whole) => shorten(whole, SECTION_LENGTH))) {
    const last = texts.at(-1);
    if (last !== undefined && last.length + line.length < SECTION_LENGTH) texts[texts.length - 1] = `${last}\n${line}`;
    else texts.push(line);
  }
  return texts.map((text) => text.trim()).filter(Boolean);
}
