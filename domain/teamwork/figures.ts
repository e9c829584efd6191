import { markFigures } from '../grounding/lexer/figures.js';
import type { Item } from '../grounding/lexer/items.js';
import { tokenize } from '../grounding/lexer/tokens.js';
import { splitCitations, wasShown } from './cited-lines.js';

/** "Two people at once" is a turn of phrase. */
const MOST_SMALL_WORD = 10;
/** These number the parts of the text itself. */
const OWN_NUMBERING =
  /\b(?:story|case|test|step|scenario|criterion|user) \d{1,2}\b(?![.,]\d|%)|^\s*\d{1,2}[.)](?=\s)/gim;
/** Of the references: a task's number, a date or a time, but not a name such as UTF-8. */
const CHECKED_REFERENCE = /^#|^\d+[-/.: ]|^(?:[a-z]{3,9}\.? |q\d ?)\d|^\d{4}$|^\d+[ap]m$/;

/** Two sentences that share only these are not about the same thing. */
const LINKING =
  /^(?:.{1,2}|the|and|for|are|was|were|has|have|had|will|can|must|should|with|that|this|than|then|when|given|from|our|their|its|they|not|all|each|per|more|most)$/;

/** What must be found in a source: each value, in its unit. */
function keysOf({ kind, text, figure }: Item): string[] {
  if (kind === 'reference') return CHECKED_REFERENCE.test(text) ? [text] : [];
  if (!figure || figure.form === 'none') return [];
  const { value, upTo = value, unit = '', form } = figure;
  if (form !== 'digits' && !unit && value <= MOST_SMALL_WORD) return [];
  return [value, upTo].map((each) => `${each} ${unit}`);
}

interface Mention {
  raw: string;
  key: string;
  /** The beginnings of its sentence's telling words. None for a reference, which says by itself what it is. */
  topic: string[];
}

function mentionsIn(text: string): Mention[] {
  return text.split(/\n|(?<=[a-z]{2}[.!?])\s+/).flatMap((sentence) => {
    const plain = sentence
      .replaceAll('\\', '')
      .replace(/\b(task) (?=\d)/gi, '$1 #')
      .replace(OWN_NUMBERING, '');
    const items = markFigures(tokenize(plain), plain);
    const topic = items.flatMap((item) =>
      item.kind === 'word' && !LINKING.test(item.text) ? item.text.replace(/s$/, '').slice(0, 5) : [],
    );
    return items.flatMap((item) =>
      keysOf(item).map((key) => ({ raw: item.raw, key, topic: item.figure ? topic : [] })),
    );
  });
}

/**
 * The figures of a text that no source has in a sentence about the same thing, as they were written. A
 * citation's numbers vouch only for a citation.
 */
export function unsourcedFigures(texts: string[], sources: string[]): string[] {
  const given = sources.map((source) => splitCitations(source, true));
  const written = texts.map((text) => splitCitations(text, false));
  const known = given.flatMap(({ rest }) => mentionsIn(rest));
  const shown = given.flatMap(({ cited }) => cited);
  const isSourced = ({ key, topic }: Mention): boolean =>
    known.some(
      (each) =>
        each.key === key && (!topic.length || !each.topic.length || each.topic.some((word) => topic.includes(word))),
    );
  const unsourced = written.flatMap(({ rest, cited }) => [
    ...mentionsIn(rest).filter((mention) => !isSourced(mention)),
    ...cited.filter((lines) => !wasShown(lines, shown)),
  ]);
  return [...new Set(unsourced.map(({ raw }) => raw))];
}
