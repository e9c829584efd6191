/** The words of a list that is written as running text. */
export function wordSet(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

/** From `{ meaning: 'word word' }`, each word's meaning. */
export function meanings<Meaning extends string>(lists: Record<Meaning, string>): Map<string, Meaning> {
  const entries = Object.entries<string>(lists);
  return new Map(entries.flatMap(([meaning, list]) => [...wordSet(list)].map((word) => [word, meaning as Meaning])));
}

/** Each regular verb with its -s, -ed and -ing forms. A verb that doubles its last letter is written "dip+". */
export function inflected(verbs: string): string {
  return verbs.replace(/([a-z]+)(\+?)/g, (_, verb: string, doubles: string) => {
    const root = doubles ? verb + verb.at(-1) : verb.replace(/e$/, '');
    return `${verb} ${verb}${/(s|sh|ch)$/.test(verb) ? 'es' : 's'} ${root}ed ${root}ing`;
  });
}
