import { callsSomebody } from './markup.js';

const PLEASANTRY =
  /\b(thanks?|thank you|thx|ty|cheers|ok|okay|got it|great|cool|nice|perfect|noted|will do|a lot|so much|very much|cadre)\b|:[\w+-]+:/gi;

/** Thanks, an "ok" or an emoji, which asks for nothing. */
export function isPleasantry(text: string): boolean {
  return text.length < 200 && !/[\p{L}\p{N}?]/u.test(text.replace(PLEASANTRY, ''));
}

/**
 * What a message without a mention is, in a thread where Cadre has been asked something. Whoever asked last may go on
 * asking, until somebody else speaks or they turn to somebody else. From then on it takes a mention.
 */
export function readFollowUp(
  last: { kind: string; member: string },
  { member, text }: { member: string; text: string },
): 'question' | 'aside' | null {
  if (last.kind !== 'question') return null;
  if (isPleasantry(text)) return null;
  return last.member === member && !callsSomebody(text) ? 'question' : 'aside';
}
