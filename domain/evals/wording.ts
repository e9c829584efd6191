import { distance } from 'fastest-levenshtein';
import type { ModelMessage } from '../models/request.js';
import type { Wording } from './case.js';

/** At or above this likeness, a draft is the same one again. */
const SAME_DRAFT = 0.9;

/** Case, line breaks and Markdown's escapes and emphasis are no part of what a text says. */
function plain(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\\*`]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

export const says = (text: string, phrase: string): boolean => plain(text).includes(plain(phrase));

const quoted = (phrases: string[]): string => phrases.map((phrase) => `“${phrase}”`).join(' or ');

/** `what` names the text, as in "The prompt". */
export function judgeWording(
  what: string,
  text: string,
  expected?: Wording & { unlike?: string | undefined },
): string[] {
  if (!expected) return [];
  const whole = plain(text);
  const holds = (phrase: string): boolean => whole.includes(plain(phrase));
  const earlier = plain(expected.unlike ?? '');
  const repeats = earlier && 1 - distance(earlier, whole) / Math.max(earlier.length, whole.length) >= SAME_DRAFT;
  return [
    ...expected.has
      .map((choice) => [choice].flat())
      .flatMap((choice) => (choice.some(holds) ? [] : `${what} does not say ${quoted(choice)}.`)),
    ...expected.lacks.filter(holds).map((phrase) => `${what} says ${quoted([phrase])}, and must not.`),
    ...(repeats ? [`${what} is nearly the same as the one that a person turned down.`] : []),
  ];
}

/** All that a model is told, before any name is masked. */
export function textOf(messages: ModelMessage[]): string {
  return messages
    .flatMap((message) =>
      'parts' in message
        ? message.parts.map((part) => ('text' in part ? part.text : JSON.stringify(part.value)))
        : message.text,
    )
    .join('\n\n');
}
