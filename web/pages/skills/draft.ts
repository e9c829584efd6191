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
