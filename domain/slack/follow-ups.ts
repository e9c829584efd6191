import { callsSomebody } from './markup.js';

const PLEASANTRY =
  /\b(thanks?|thank you|thx|ty|cheers|ok|okay|got it|great|cool|nice|perfect|noted|will do|a lot|so much|very much|cadre)\b|:[\w+-]+:/gi;

/** "Thanks, that helps", but not "thanks, and Kestrel" or "thanks, I need the invoices". */
const THANKS_AND_A_REMARK =
  /^(?:\W*(?:ok|okay|great|perfect))?\W*(?:thanks|thank you|thx|cheers)\W+(?:(?:that|this)(?:['’]s| is| was| helps| makes)|(?:I|we)(?:['’]ll| will)|very|good|makes)\b[^?]*$/i;

/** Thanks, an "ok" or an emoji, which asks for nothing. */
export function isPleasantry(text: string): boolean {
  if (text.length >= 200) return false;
  return !/[\p{L}\p{N}?]/u.test(text.replace(PLEASANTRY, '')) || THANKS_AND_A_REMARK.test(text);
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
