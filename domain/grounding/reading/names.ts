import { plainText } from '../lexer/plain-text.js';
import { tokenize } from '../lexer/tokens.js';
import type { Catalog } from './catalog.js';
import { nodeFor } from './phrases.js';

export interface Name {
  /** The subject's key, if some fact is about it. */
  subject?: string;
  /** Only the start of a name, such as a first name. */
  isShort?: boolean;
}

const SEPARATOR = '\u0000';

/** A name's key is its tokens. A final full stop is left out, because it may also end the sentence. */
export function nameKey(name: string): string {
  const words = tokenize(plainText(name)).map((token) => token.text);
  return (words.length > 1 && words.at(-1) === '.' ? words.slice(0, -1) : words).join(SEPARATOR) || name;
}

export function addNames(catalog: Catalog, subjects: Map<string, string>, names: string[]): void {
  for (const name of names) if (!subjects.has(name)) nodeFor(catalog.names, nameKey(name).split(SEPARATOR)).value = {};
  const keys = new Set(subjects.values());
  for (const subject of keys) nodeFor(catalog.names, subject.split(SEPARATOR)).value = { subject };
  for (const subject of keys) {
    const words = subject.split(SEPARATOR);
    for (let length = 1; length < Math.min(words.length, 4) && /^\p{L}{2}/u.test(words[length - 1] ?? ''); length++) {
      const node = nodeFor(catalog.names, words.slice(0, length));
      // A start that two subjects share names neither.
      if (!node.value || node.value.isShort) node.value = { subject: node.value ? undefined : subject, isShort: true };
    }
  }
}
