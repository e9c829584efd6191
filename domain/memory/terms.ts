import { searchWords } from '../attachments/words.js';
import { wordSet } from '../grounding/words/word-set.js';
import { FUNCTION_WORDS } from '../redaction/words/grammar.js';

const LONGEST_WORD = 40;
const SHORTEST_STEM = 3;

/** Without its ending. It begins every form of the word, so an index of whole words finds them by it. */
export function stemOf(word: string): string {
  const endings = [/ies$|ied$|(?<![su])s$/, /ing$|ed$/, /(?<=([^lsz]))\1$|[ey]$/];
  return endings.reduce((stem, ending) => {
    const shorter = stem.replace(ending, '');
    return shorter.length < SHORTEST_STEM ? stem : shorter;
  }, word);
}

/** Any request has these, whatever it is about. */
const FILLER = new Set(
  [
    ...wordSet(`customer client user people want need like ask add allow support make get let use new show see able way
      given acceptance criteria story spec test review task feature issue fix improve update implement create build`),
  ].map(stemOf),
);

/** The stems that say what a text is about, each once. */
export function termsOf(text: string): string[] {
  const words = searchWords(text).filter(
    (word) => word.length <= LONGEST_WORD && !FUNCTION_WORDS.has(word) && !/^(?:\d+|[a-z])$/.test(word),
  );
  return [...new Set(words.map(stemOf))].filter((stem) => !FILLER.has(stem));
}

/** What a row keeps for a search. Each word follows a space, so that a search finds it by its beginning alone. */
export function searchable(...texts: string[]): string {
  return ['', ...new Set(searchWords(texts.join('\n')))].join(' ');
}
