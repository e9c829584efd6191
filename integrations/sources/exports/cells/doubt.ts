import { refuse } from '../refusal.js';

/** One convention that a file does not state: the order of its dates, or its decimal mark. */
export interface Doubt<Way extends string> {
  readonly way: Way;
  /** The first value that means something else the other way, as a message names it. */
  ambiguous: string | null;
  /** The first value that can only be read this way. */
  proof: string | null;
  /** The first value that can only be read the other way. */
  disproof: string | null;
}

export function doubtOf<Way extends string>(way: Way): Doubt<Way> {
  return { way, ambiguous: null, proof: null, disproof: null };
}

/** Takes a value's meaning the assumed way, or the only way that it has, and refuses once that shows a wrong guess. */
export function choose<Way extends string, Value>(
  doubt: Doubt<Way>,
  meanings: Record<Way, Value | null>,
  describe: () => string,
): Value | null {
  const mine = meanings[doubt.way];
  const other = Object.entries<Value | null>(meanings).find(([way]) => way !== doubt.way)?.[1] ?? null;
  if (mine === other) return mine;
  if (mine === null) doubt.disproof ??= describe();
  else if (other === null) doubt.proof ??= describe();
  else doubt.ambiguous ??= describe();
  if (doubt.ambiguous && doubt.disproof) {
    const mixed = doubt.proof ? `${doubt.proof} and ${doubt.disproof} are` : `${doubt.disproof} is`;
    refuse(
      `${mixed} written in another way than the rest, so ${doubt.ambiguous} could mean two things. Write them all one way.`,
    );
  }
  return mine ?? other;
}

export function isOpen(doubt: Doubt<string>): boolean {
  return doubt.ambiguous !== null && doubt.proof === null;
}
