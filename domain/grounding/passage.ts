import { cutTo } from '../storable.js';
import { plainText } from './lexer/plain-text.js';
import { splitSentences } from './reading/clauses.js';
import { readItems } from './reading/mentions.js';
import type { Setting } from './reading/readings.js';
import type { Topic } from './reading/topics.js';
import { checkSentence } from './sentence.js';

/** In words, marks, figures and names. Judging a sentence takes more than linear time, so a longer one is refused. */
const LONGEST_SENTENCE = 400;
const LONGEST_QUOTE = 160;

export interface Outcome {
  problems: string[];
  /** What the passage was last about. */
  topic: Topic;
}

export function quote(text: string): string {
  return `"${text.length > LONGEST_QUOTE ? `${cutTo(text, LONGEST_QUOTE)}…` : text}"`;
}

/** Judges a paragraph, heading, list item or table cell. */
export function checkPassage(markdown: string, setting: Setting, expectsName: boolean | 'only' = false): Outcome {
  const text = plainText(markdown);
  const problems: string[] = [];
  let { carried } = setting;
  if (/[\u202d\u202e]/.test(markdown))
    problems.push(`${quote(text)}: remove the characters that reverse the order of the text.`);
  for (const sentence of splitSentences(readItems(text, setting.catalog, expectsName))) {
    const said = (): string => quote(text.slice(sentence[0]?.start, sentence.at(-1)?.end));
    if (sentence.length > LONGEST_SENTENCE) {
      problems.push(`${said()}: split this sentence; it has over ${LONGEST_SENTENCE} words and marks.`);
      continue;
    }
    const disguised = sentence.find(
      ({ kind, raw }) => kind === 'word' && /[a-z]/i.test(raw) && /[\p{sc=Cyrillic}\p{sc=Greek}]/u.test(raw),
    );
    if (disguised) {
      problems.push(`${said()}: "${disguised.raw}" mixes alphabets, so it cannot be read.`);
      continue;
    }
    const { findings, topic } = checkSentence(sentence, { ...setting, carried });
    for (const { items, problem } of findings)
      problems.push(`${quote(text.slice(items[0]?.start, items.at(-1)?.end))}: ${problem}.`);
    carried = topic;
  }
  return { problems, topic: carried };
}
