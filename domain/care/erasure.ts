import { Fault } from '../errors.js';
import { nameKey } from '../names.js';

export const STAND_IN = 'Erased-person';

/** Somebody who may or may not have an account. */
export interface Person {
  names: string[];
  email?: string | undefined;
  /** Other people's names that hold one of theirs, and stay whole. */
  others?: string[];
}

/** What must be typed to erase an organization, by its short name, or a person, by their first name or email given. */
export function phraseFor(what: string | Person): string {
  return `erase ${typeof what === 'string' ? what : (what.names[0] ?? what.email)}`;
}

export function requirePhrase(what: string | Person, typed: string | undefined): void {
  if (nameKey(typed ?? '') === nameKey(phraseFor(what))) return;
  throw new Fault(
    'invalid',
    `Nothing was erased. This cannot be undone, so confirm it with the words: ${phraseFor(what)}`,
  );
}

/** One word, so that it can stand in a link or an address. It counts in letters, since a digit would read as a figure. */
export function standInFor(number: number): string {
  const letters = (left: number): string =>
    left > 0 ? letters(Math.floor((left - 1) / 26)) + String.fromCharCode(65 + ((left - 1) % 26)) : '';
  return `${STAND_IN}-${letters(number)}`;
}

export const WITHDRAWN = 'It names a person whose details were erased.';
