import type { KnownName } from '../contract.js';
import type { Label } from '../placeholders.js';
import { wordsOf } from '../text/words.js';
import { DOUBTS, type Doubt, formsOf, keysOf, namesInEmail } from './forms.js';

export interface Meaning {
  label: Label;
  /** Undefined where several names share the form. */
  entity: string | undefined;
  whole: boolean;
  doubt: Doubt;
  /** Lower wins a form that several names have. */
  rank: number;
}

export interface Branch {
  next?: Map<string, Branch>;
  meaning?: Meaning;
  /** An owner wants these words left. That holds for a part of a name, and never for a whole one. */
  kept?: boolean;
}

export interface NameIndex {
  /** The forms, word by word. */
  root: Branch;
  /** Forms that are unmistakable even inside another word, by their first letters. */
  stems: Map<string, string[]>;
}

export const STEM_LENGTH = 5;

const LABELS = { organization: 'ORG', person: 'PERSON', client: 'CLIENT', project: 'PROJECT', email: 'NAME' } as const;
const KINDS = Object.keys(LABELS);

function reach(root: Branch, keys: string[]): Branch {
  return keys.reduce((branch, key) => {
    branch.next ??= new Map();
    return branch.next.get(key) ?? (branch.next.set(key, {}).get(key) as Branch);
  }, root);
}

/** A whole name beats a part, and a client beats the projects that are named after it. */
function merge(held: Meaning | undefined, offered: Meaning): Meaning {
  if (!held) return offered;
  const doubt = DOUBTS.find((each) => each === held.doubt || each === offered.doubt) ?? 'none';
  const best = offered.rank < held.rank ? offered : held;
  const shared = held.rank === offered.rank && !held.whole && held.entity !== offered.entity;
  return { ...best, doubt, entity: shared ? undefined : best.entity };
}

export function indexNames(names: KnownName[], kept: string[]): NameIndex {
  const index: NameIndex = { root: {}, stems: new Map() };
  const add = (known: KnownName, guessed: boolean): void => {
    for (const { keys, whole, doubt } of formsOf(known)) {
      const rank = KINDS.indexOf(known.kind) + KINDS.length * (guessed ? 2 : whole ? 0 : 1);
      const entity = guessed ? undefined : (known.aliasOf ?? known.name);
      const branch = reach(index.root, keys);
      const [key = ''] = keys;
      if (keys.length === 1 && key.length >= STEM_LENGTH && doubt === 'none' && branch.meaning?.doubt !== 'none') {
        const stem = key.slice(0, STEM_LENGTH);
        index.stems.get(stem)?.push(key) ?? index.stems.set(stem, [key]);
      }
      branch.meaning = merge(branch.meaning, {
        label: LABELS[known.kind],
        entity,
        whole: whole && !guessed,
        doubt,
        rank,
      });
    }
  };
  for (const known of names) {
    if (known.kind !== 'email') add(known, false);
    else for (const guess of namesInEmail(known.name)) add(guess, true);
  }
  for (const phrase of kept) reach(index.root, keysOf(wordsOf(phrase))).kept = true;
  return index;
}
