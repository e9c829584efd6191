/** A trie over tokens, so that finding names costs the same among five as among five thousand. */
export interface Phrases<Value> {
  value?: Value;
  next?: Map<string, Phrases<Value>>;
}

/** The node for a phrase, made if it is new. */
export function nodeFor<Value>(root: Phrases<Value>, words: string[]): Phrases<Value> {
  let node = root;
  for (const word of words) {
    node.next ??= new Map();
    const child = node.next.get(word) ?? {};
    node.next.set(word, child);
    node = child;
  }
  return node;
}

export function longestAt<Value>(
  root: Phrases<Value>,
  words: string[],
  start: number,
): { value: Value; next: number } | undefined {
  let found: { value: Value; next: number } | undefined;
  let node: Phrases<Value> | undefined = root;
  for (let index = start; node && index < words.length; index++) {
    node = node.next?.get(words[index] ?? '');
    if (node?.value !== undefined) found = { value: node.value, next: index + 1 };
  }
  return found;
}
