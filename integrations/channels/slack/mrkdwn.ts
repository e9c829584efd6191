import type { types } from '@slack/bolt';
import { type InlineStyle, printable } from '../../../domain/report/tokens.js';

/** mrkdwn cannot escape its own marks, so they give way to characters that look the same. */
const SAFE: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '*': '∗', '~': '∼', '`': 'ˋ', _: 'ˍ' };

export function escapeText(text: string): string {
  return printable(text).replace(/[&<>*~`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, (mark) => SAFE[mark] ?? mark);
}

export const MRKDWN: InlineStyle = {
  text: escapeText,
  strong: (inner) => `*${inner}*`,
  emphasis: (inner) => `_${inner}_`,
  code: (inner) => `\`${inner}\``,
};

/** `label` is escaped already. */
export function linkTo(url: string, label: string): string {
  return `<${url.replace(/[<>|\s]/g, encodeURIComponent).replaceAll('&', '&amp;')}|${label}>`;
}

/** Without `verbatim`, Slack turns a plain @channel into a ping and a bare address into a link. */
export function mrkdwn(text: string): types.MrkdwnElement {
  return { type: 'mrkdwn', text, verbatim: true };
}

export function section(text: string): types.SectionBlock {
  return { type: 'section', text: mrkdwn(text) };
}

/** Cuts between words where there are any, so that no figure is shown in part, and never inside a character, entity or link. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length - 1);
  const space = start.trimEnd().lastIndexOf(' ');
  const kept = space > 0 ? start.slice(0, space) : start.replace(/&\w*$|[\ud800-\udbff]$/, '');
  return `${kept.replace(/<https?:[^>]*$/, '')}…`;
}
