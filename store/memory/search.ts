import { searchWords } from '../../domain/attachments/words.js';

const MOST_WORDS = 12;

/** Rows that have each of the words, whole or begun. A query without any word finds nothing. */
export function matching(query: string): { AND: { words: { contains: string } }[] } {
  const words = searchWords(query).slice(0, MOST_WORDS);
  return { AND: (words.length > 0 ? words : [' ']).map((word) => ({ words: { contains: ` ${word}` } })) };
}
