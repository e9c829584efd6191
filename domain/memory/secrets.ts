import { findShapes } from '../redaction/rules/shapes.js';
import { wordsToEcho } from '../redaction/vault.js';

/** The words of each password or key that a text gives away. A sentence or a line taken out of it may no longer. */
export function secretWordsIn(text: string): Set<string> {
  const plain = text.replaceAll('\\', '');
  const secrets = findShapes(plain).filter(({ label }) => label === 'SECRET');
  return new Set(secrets.flatMap(({ start, end }) => wordsToEcho(plain.slice(start, end))));
}
