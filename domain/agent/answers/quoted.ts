import { citedIn } from '../freshness.js';
import { isHarmless } from '../reading/terms.js';
import type { Topic } from '../reading/topic.js';
import { wordsOf } from '../reading/words.js';

/** They say that a file is meant, and would not be in it. */
const ASKING =
  /^(?:says?|said|mentions?|according|find|search|anything|files?|documents?|attachments?|attached|uploaded|pdf)$/;

/** What to search the files for. Empty where the facts account for every word of the question. */
export function wordsForFiles({ unread, choices }: Topic, question: string): string {
  if (unread.length === 0 || choices.length > 0) return '';
  const telling = wordsOf(question).filter((word) => !isHarmless(word) && !ASKING.test(word.text));
  return [...new Set(telling.map(({ text }) => text))].join(' ');
}

/** An answer with no figure only says what can be asked, which the passages make beside the point. */
export function beforeQuotes(answer: string): string {
  return citedIn(answer).length > 0 ? answer : 'I have no figure for that, but I found this in the files.';
}
