import { applyPatch, structuredPatch } from 'diff';

type Files = Record<string, string>;

/** Undefined is a file that does not exist, and false a clash. */
function mergeText(base?: string, mine?: string, theirs?: string): string | undefined | false {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  if (base === undefined || mine === undefined || theirs === undefined) return false;
  return applyPatch(theirs, structuredPatch('', '', base, mine, '', '', { context: 1 }));
}

/** Applies my edits to their version. Undefined where both changed the same or neighbouring lines. */
export function mergeFiles(base: Files, mine: Files, theirs: Files): Files | undefined {
  const merged: Files = {};
  for (const file of Object.keys({ ...mine, ...theirs })) {
    const text = mergeText(base[file], mine[file], theirs[file]);
    if (text === false) return undefined;
    if (text !== undefined) merged[file] = text;
  }
  return merged;
}
