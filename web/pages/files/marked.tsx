import type { ReactNode } from 'react';
import { wordsMatched } from '../../../domain/attachments/words.js';

/** Text with the words that were searched for picked out. */
export function Marked({ text, words }: { text: string; words: string }): ReactNode {
  if (!words) return text;
  return text
    .split(/(\s+)/)
    .map((piece, index) => (wordsMatched(piece, words).length > 0 ? <mark key={index}>{piece}</mark> : piece));
}
