import { applyPatch, structuredPatch } from 'diff';
import { type Detail, headOf } from './skill-words.js';

export const INSTRUCTIONS = 'SKILL.md';
export const TESTS = 'evals.yaml';

export type Files = Record<string, string>;

export interface Draft {
  id: string;
  files: Files;
  /** The files that the edit began from, and their commit if the repository has them. */
  base: Files;
  basedOn: string | null;
  /** Once it has been committed: the commit that the library shows until a worker has read the new one. */
  follows?: string | null;
}

/** A field holds only line feeds, so any other ending would make every line differ. */
function asTyped(files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replace(/\r\n?/g, '\n')]));
}

export function draftOf(skill: Detail): Draft {
  const head = headOf(skill);
  const files = asTyped(skill.newest);
  // A copy that stayed public would be offered to other organizations.
  if (!head && skill.origin !== 'own')
    files[INSTRUCTIONS] = (files[INSTRUCTIONS] ?? '').replace(
      /^visibility: *["']?public["']?/im,
      'visibility: private',
    );
  return { id: skill.id, files, base: files, basedOn: head?.commit ?? null };
}

export function isEdited({ files, base }: Draft): boolean {
  return Object.keys({ ...files, ...base }).some((file) => files[file] !== base[file]);
}

/** Applies my edits to their version. Undefined where both changed the same lines. */
export function merged(mine: Draft, theirs: Draft): Draft | undefined {
  const files = { ...theirs.files };
  for (const file of Object.keys({ ...mine.base, ...mine.files })) {
    const [base, own, other] = [mine.base[file], mine.files[file], files[file]];
    if (own === base || own === other) continue;
    if (own === undefined) {
      if (other !== base) return undefined;
      delete files[file];
      continue;
    }
    const patch = structuredPatch(file, file, base ?? '', own, '', '', { context: 1 });
    const text = other === base ? own : base !== undefined && applyPatch(other ?? '', patch);
    if (text === false) return undefined;
    files[file] = text;
  }
  return { ...theirs, files };
}
