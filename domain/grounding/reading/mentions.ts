import { markFigures } from '../lexer/figures.js';
import { after, before, type Item } from '../lexer/items.js';
import { type Token, tokenize } from '../lexer/tokens.js';
import { stem } from '../words/terms.js';
import { CURRENCIES, UNITS } from '../words/units.js';
import type { Catalog } from './catalog.js';
import { type Name, readsAsClaim } from './names.js';
import { longestAt } from './phrases.js';

/** A name that reads as a claim counts as a name only where a figure, a rating or a label could not stand. */
function standsAsName(tokens: Token[], start: number, next: number, isLabel: boolean): boolean {
  const [led, follows] = [before(tokens, start), after(tokens, next - 1)];
  const hasUnit = tokens.slice(start, next + 1).some(({ text }) => UNITS.has(text) || CURRENCIES.has(text));
  if (hasUnit || /^\p{Ll}/u.test(tokens[start]?.raw ?? '')) return false;
  if (/ (for|project|client|named|called|with|ask|call)$/.test(led))
    return (
      /^($|(is|are|was|has|rose|fell|went|to|about|[.,:;]) )/.test(follows) &&
      !(isLabel && / (target|threshold) for$/.test(led))
    );
  if (!/^$| ([.:;,?]|and|while|but)$/.test(led)) return false;
  if (isLabel) return /^(owes|has (burned|used|logged|an? |\W|\d))/.test(follows);
  return /^(has|owes|'s) /.test(follows) || (/^(is|:) /.test(follows) && /\d/.test(follows));
}

function isMeant(name: Name, tokens: Token[], [start, next]: [number, number], line: Line): boolean {
  if (name.isShort && !/^\p{Lu}/u.test(tokens[start]?.raw ?? '')) return false;
  if (line.expectsName && !name.isShort && start === 0 && next === tokens.length && !line.isLabel) return true;
  if (!line.isLabel && !readsAsClaim(tokens.slice(start, next), line.text, line.catalog)) return true;
  if (name.isShort) return false;
  // Several capitalized words, as in "Red Team" or "Cash & Carry", are a name wherever they stand.
  const capitals = tokens.slice(start, next).filter((token) => /^\p{Lu}\p{Ll}/u.test(token.raw)).length;
  // So is a title that is a clause of its own, as in "High: Over budget."
  const isAlone =
    /^$| ([.:;,(]|and)$/.test(before(tokens, start)) && /^($|([.:;,()]|and) )/.test(after(tokens, next - 1));
  const isTitle = isAlone && next - start > 1 && /^\p{Lu}\p{Ll}/u.test(tokens[start]?.raw ?? '');
  return ((capitals > 1 || isTitle) && !line.isLabel) || standsAsName(tokens, start, next, line.isLabel);
}

interface Line {
  text: string;
  catalog: Catalog;
  expectsName: boolean;
  isLabel: boolean;
}

/**
 * Plain text as items: labels, names and ratings first, the longest winning, and then figures in what is left.
 * `expectsName` is for a heading or a row's first cell, where "2026" alone is a name. `'only'` rules out labels.
 */
export function readItems(text: string, catalog: Catalog, expectsName: boolean | 'only' = false): Item[] {
  // What we owe is not what is owed to us.
  const tokens = tokenize(text).map((token, index, all) =>
    token.text === 'owe' && all[index - 1]?.text === 'we' ? { ...token, text: 'payable' } : token,
  );
  const words = tokens.map((token) => token.text);
  const stems = words.map(stem);
  const items: Item[] = [];
  for (let index = 0; index < tokens.length; ) {
    const token = tokens[index] as Token;
    // A reference's own text, such as "May", must not be taken for a word.
    const plain = token.kind === 'reference' ? { ...token, text: '@reference' } : token;
    const name = longestAt(catalog.names, words, index);
    const label = longestAt(catalog.labels, stems, index);
    const rating = longestAt(catalog.ratings, words, index);
    const [labelEnd, ratingEnd] = [label?.next ?? 0, rating?.next ?? 0];
    const isLabel =
      (labelEnd === name?.next || (ratingEnd === name?.next && ratingEnd > index + 1)) && expectsName !== 'only';
    const line = { text, catalog, expectsName: expectsName !== false, isLabel };
    let next = index + 1;
    let found: Pick<Item, 'kind' | 'id' | 'metrics'> | undefined;
    if (name && name.next >= Math.max(labelEnd, ratingEnd) && isMeant(name.value, tokens, [index, name.next], line)) {
      [found, next] = [
        {
          kind: name.value.subject ? 'subject' : 'name',
          id: name.value.subject ?? (name.value.isShort ? '' : undefined),
        },
        name.next,
      ];
    } else if (label && labelEnd >= ratingEnd) [found, next] = [{ kind: 'metric', metrics: label.value }, labelEnd];
    else if (rating) [found, next] = [{ kind: 'rating', id: rating.value }, ratingEnd];
    const end = tokens[next - 1]?.end ?? token.end;
    items.push(
      found
        ? {
            kind: found.kind,
            text: `@${found.kind}`,
            raw: text.slice(token.start, end),
            start: token.start,
            end,
            id: found.id,
            metrics: found.metrics,
          }
        : plain,
    );
    index = next;
  }
  return markFigures(items, text);
}
