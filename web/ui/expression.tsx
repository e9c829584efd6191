import type { ReactNode } from 'react';
import { inWords } from '../format/expression.js';

export function Expression({ text, labelOf }: { text: string; labelOf(key: string): string | undefined }): ReactNode {
  return inWords(text, labelOf).map((term, index) => (term.named ? <b key={index}>{term.text}</b> : term.text));
}
