import { useState } from 'react';
import { POLL_MS } from '../../data/queries.js';
import { type Entry, headOf, paceOf } from './skill-words.js';

interface Watch {
  expect(commit: string, before: Entry): void;
  /** The commit, for as long as the skill is as it was before it. */
  awaited(entry: Entry): string | undefined;
  paceOf(entry: Entry): number;
}

/** A commit reaches a page only once a worker has read the repository. Until then the page says so, and asks often. */
export function useCommitWatch(): Watch {
  const [made, setMade] = useState<{ commit: string; before: string }>();
  const stateOf = (entry: Entry): string => `${entry.latest?.number} ${headOf(entry)?.commit}`;
  const awaited = (entry: Entry): string | undefined =>
    made?.before === stateOf(entry) && headOf(entry)?.commit !== made.commit ? made.commit : undefined;
  return {
    expect: (commit, before) => setMade({ commit, before: stateOf(before) }),
    awaited,
    paceOf: (entry) => (awaited(entry) ? POLL_MS.live : paceOf([entry])),
  };
}
