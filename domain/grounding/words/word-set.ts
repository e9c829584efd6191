/** The words of a list that is written as running text. */
export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

/** From `{ meaning: 'word word' }`, each word's meaning. */
export function meanings<Meaning extends string>(lists: Record<Meaning, string>): Map<string, Meaning> {
  const entries = Object.entries<string>(lists);
  return new Map(entries.flatMap(([meaning, list]) => [...wordSet(list)].map((word) => [word, meaning as Meaning])));
}
