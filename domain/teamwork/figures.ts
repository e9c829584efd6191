import { markFigures } from '../grounding/lexer/figures.js';
import type { Item } from '../grounding/lexer/items.js';
import { tokenize } from '../grounding/lexer/tokens.js';

/** "Two people at once" is a turn of phrase. */
const MOST_SMALL_WORD = 10;
/** These number the parts of the text itself. */
const OWN_NUMBERING =
  /\b(?:story|case|test|step|scenario|criterion|user) \d{1,2}\b(?![.,]\d|%)|^\s*\d{1,2}[.)](?=\s)/gim;
/** Of the references: a task's number, a date or a time, but not a name such as UTF-8. */
const CHECKED_REFERENCE = /^#|^\d+[-/.: ]|^(?:[a-z]{3,9}\.? |q\d ?)\d|^\d{4}$|^\d+[ap]m$/;

/** What must be found in a source: each value, in its unit. */
function keysOf({ kind, text, figure }: Item): string[] {
  if (kind === 'reference') return CHECKED_REFERENCE.test(text) ? [text] : [];
  if (!figure || figure.form === 'none') return [];
  const { value, upTo = value, unit = '', form } = figure;
  if (form !== 'digits' && !unit && value <= MOST_SMALL_WORD) return [];
  return [value, upTo].map((each) => `${each} ${unit}`);
}

function itemsIn(text: string): Item[] {
  return text.split('\n').flatMap((line) => {
    const plain = line
      .replaceAll('\\', '')
      .replace(/\b(task) (?=\d)/gi, '$1 #')
      .replace(OWN_NUMBERING, '');
    return markFigures(tokenize(plain), plain);
  });
}

/** The figures of a text that none of the sources has, as they were written. */
export function unsourcedFigures(texts: string[], sources: string[]): string[] {
  const known = new Set(sources.flatMap(itemsIn).flatMap(keysOf));
  const unknown = texts.flatMap(itemsIn).filter((item) => keysOf(item).some((key) => !known.has(key)));
  return [...new Set(unknown.map(({ raw }) => raw))];
}
