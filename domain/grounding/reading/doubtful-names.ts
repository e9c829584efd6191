import { markFigures } from '../lexer/figures.js';
import { after, before, type Item } from '../lexer/items.js';
import type { Token } from '../lexer/tokens.js';
import { isCommon } from '../words/common-words.js';
import { termOf } from '../words/terms.js';
import { CURRENCIES, UNITS } from '../words/units.js';
import type { Catalog } from './catalog.js';
import type { Name } from './names.js';

/** Where a name's tokens were found. */
interface Place {
  text: string;
  tokens: Token[];
  start: number;
  /** The last two items that were read. */
  previous: Item[];
  expectsName: boolean;
  /** The same tokens are also a label, or a rating of several words. */
  isLabel: boolean;
}

const CLAUSE_START = /^$| ([.:;,?]|and|while|but)$/;
const NAME_LEAD = / (for|project|client|named|called|with|ask|call)$/;

/** Whether a name could also be read as part of a claim, as "7", "Green" and "Cash" can. */
function readsAsClaim(tokens: Token[], text: string, catalog: Catalog): boolean {
  const items = markFigures(tokens, text);
  if (items.some(({ kind }) => kind === 'mark') && items.filter(({ figure }) => figure).length > 1) return false;
  return items.every(
    (item) =>
      item.kind !== 'reference' &&
      (item.kind !== 'word' ||
        isCommon(item.text) ||
        catalog.ratings.next?.has(item.text) ||
        catalog.byTerm.has(termOf(item.text) ?? '')),
  );
}

/** Whether it stands where a figure, a rating or a label could not. */
function standsAsName({ tokens, start, previous, expectsName, isLabel }: Place, next: number): boolean {
  const [led, follows] = [before(tokens, start), after(tokens, next - 1)];
  if (/^\p{Ll}/u.test(tokens[start]?.raw ?? '')) return false;
  if (previous[0]?.kind === 'name' && led.endsWith('(') && follows.startsWith(')')) return true;
  if (NAME_LEAD.test(led)) {
    if (isLabel && / (target|threshold) for$/.test(led)) return false;
    const hasUnit = tokens.slice(start, next).some(({ text }) => UNITS.has(text) || CURRENCIES.has(text));
    return /^(is|are|was|has|rose|fell|went|:) /.test(follows) || (!hasUnit && /^($|(to|about|[.,;]) )/.test(follows));
  }
  if (!CLAUSE_START.test(led)) return false;
  if (follows.startsWith(':') && expectsName && !/\d/.test(follows)) return true;
  if (isLabel) return /^(owes|has (burned|used|logged|an? |\W|\d))/.test(follows);

  return /^(has (?!been|gone)|owes |'s |(is|:) .*\d)/.test(follows);
}

/** Several capitalized words, as in "Red Team", or a clause of its own, as in "High: Over budget." */
function looksLikeTitle({ tokens, start }: Place, next: number): boolean {
  const [first, ...rest] = tokens.slice(start, next).map(({ raw }) => /^\p{Lu}\p{Ll}/u.test(raw));
  const isAlone =
    /^$| ([.:;,(]|and)$/.test(before(tokens, start)) && /^($|([.:;,()]|and) )/.test(after(tokens, next - 1));
  return first === true && (rest.includes(true) || (rest.length > 0 && isAlone));
}

/** Whether tokens that spell a name are meant as one. Otherwise a project named "7" would excuse any false 7. */
export function isMeant({ value, next }: { value: Name; next: number }, place: Place, catalog: Catalog): boolean {
  const { text, tokens, start, expectsName, isLabel } = place;
  const isPlain = (): boolean => !isLabel && !readsAsClaim(tokens.slice(start, next), text, catalog);
  if (value.isShort) return /^\p{Lu}/u.test(tokens[start]?.raw ?? '') && isPlain();
  if (expectsName && !isLabel && start === 0 && next === tokens.length) return true;
  return (!isLabel && looksLikeTitle(place, next)) || isPlain() || standsAsName(place, next);
}
