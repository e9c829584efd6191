/** The usual 60 suits lists of a thousand. In lists of fifty it would put two poor places above one first. */
const DAMPING = 10;

/**
 * Reciprocal rank fusion. Each list has its best first, and only places count, since a score for words and one for
 * meaning have no common unit. Of equal items, the one in the earlier list stays ahead.
 */
export function fuse<Item>(lists: Item[][], keyOf: (item: Item) => string, damping = DAMPING): Item[] {
  const fused = new Map<string, { item: Item; score: number }>();
  for (const list of lists)
    for (const [place, item] of list.entries()) {
      const entry = fused.get(keyOf(item)) ?? { item, score: 0 };
      entry.score += 1 / (damping + place + 1);
      fused.set(keyOf(item), entry);
    }
  return [...fused.values()].sort((a, b) => b.score - a.score).map(({ item }) => item);
}
