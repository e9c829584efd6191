import { markFigures } from '../lexer/figures.js';
import type { Item } from '../lexer/items.js';
import { type Token, tokenize } from '../lexer/tokens.js';
import { stem } from '../words/terms.js';
import type { Catalog } from './catalog.js';
import { isMeant } from './doubtful-names.js';
import { longestAt } from './phrases.js';

/** The "due" of "due September 18" belongs to the date, and does not name what is past due. */
function startsDueDate(tokens: Token[], index: number): boolean {
  if (tokens[index]?.text !== 'due' || tokens[index - 1]?.text === 'past') return false;
  return tokens[index + (/^(on|by)$/.test(tokens[index + 1]?.text ?? '') ? 2 : 1)]?.kind === 'reference';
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
    const plain: Item =
      token.kind === 'reference' || startsDueDate(tokens, index)
        ? { ...token, kind: 'reference', text: '@reference' }
        : token;
    const name = longestAt(catalog.names, words, index);
    const label = longestAt(catalog.labels, stems, index);
    const rating = longestAt(catalog.ratings, words, index);
    const [labelEnd, ratingEnd] = [label?.next ?? 0, rating?.next ?? 0];
    const isLabel =
      (labelEnd === name?.next || (ratingEnd === name?.next && ratingEnd > index + 1)) && expectsName !== 'only';
    const place = {
      text,
      tokens,
      start: index,
      previous: items.slice(-2),
      expectsName: expectsName !== false,
      isLabel,
    };
    let next = index + 1;
    let found: Pick<Item, 'kind' | 'id' | 'metrics'> | undefined;
    if (name && name.next >= Math.max(labelEnd, ratingEnd) && isMeant(name, place, catalog)) {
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
