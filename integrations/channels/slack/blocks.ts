import type { types } from '@slack/bolt';
import { type InlineStyle, printable } from '../../../domain/report/tokens.js';
import { capitalized } from '../../../domain/report/words.js';
import type { Message } from '../channel.js';
import { blockLines, bodyTokens, literalLines } from '../lines.js';
import { cardFoot, cardHead } from './card-blocks.js';
import { escapeText, linkTo, MRKDWN, mrkdwn, section, shorten } from './mrkdwn.js';

const HEADER_LENGTH = 150;
const SECTION_LENGTH = 3000;
/** Of Slack's 50 blocks, the rest are for the header, the footer and a card. */
const BODY_BLOCKS = 40;
/** Slack does not say where `msg_blocks_too_long` begins. This is under the 12,000 that it allows for Markdown. */
const BODY_LENGTH = 9000;

/** One Slack message. `text` is what a notification shows, and a screen reader reads. */
export function slackMessage(message: Message): { text: string; blocks: types.KnownBlock[] } {
  const { link, card, figureUrl } = message;
  const style: InlineStyle = {
    ...MRKDWN,
    figure: figureUrl && ((inner, address) => linkTo(figureUrl(address), inner)),
  };
  const { texts, whole } = topOf(partsOf(message, style));
  const footer = [
    !whole && 'This is the first part. The rest is in the portal.',
    link && linkTo(link.url, escapeText(link.label)),
  ].filter(Boolean);

  const { text, blocks } = message.format === 'answer' ? { text: plainly(message), blocks: [] } : headingOf(message);
  if (card) blocks.push(...cardHead(card));
  blocks.push(...texts.map(section));
  if (footer.length > 0) blocks.push(section(footer.join(' ')));
  // Nobody should send a client words, or a tool arguments, that they were not shown.
  if (card) blocks.push(...cardFoot(card, whole || !(message.format === 'letter' || card.mustBeWhole)));
  return { text, blocks };
}

function plainly(message: Message): string {
  const unmarked = { text: escapeText, strong: String, emphasis: String, code: String };
  return shorten(partsOf(message, unmarked).flat().join('\n').trim(), SECTION_LENGTH);
}

function headingOf({ subject: whole, priority, sender }: Message): { text: string; blocks: types.KnownBlock[] } {
  const subject = shorten(printable(whole).trim() || 'Message', HEADER_LENGTH);
  const urgency = priority && `${capitalized(priority)} priority`;
  const byline = [urgency && `*${urgency}*`, shorten(escapeText(sender), HEADER_LENGTH).trim()].filter(Boolean);
  const title = subject.replaceAll('<', '‹').replaceAll('>', '›');
  const blocks: types.KnownBlock[] = [{ type: 'header', text: { type: 'plain_text', text: title, emoji: false } }];
  if (byline.length > 0) blocks.push({ type: 'context', elements: [mrkdwn(byline.join(' · '))] });
  return { text: escapeText(urgency ? `${urgency}: ${subject}` : subject), blocks };
}

/** The body's lines, divided at each main heading. */
function partsOf(message: Message, style: InlineStyle): string[][] {
  if (message.format === 'letter') return [literalLines(message.body, style)];
  const parts: string[][] = [[]];
  let underHeading = false;
  for (const token of bodyTokens(message)) {
    if (token.type === 'heading' && token.depth <= 2) parts.push([]);
    parts.at(-1)?.push(...(underHeading ? [] : ['']), ...blockLines(token, style));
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
