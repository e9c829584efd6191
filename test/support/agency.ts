import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../settings.js';

export const AGENCY = join(packageRoot, 'test/fixtures/agency');
export const AGENCY_DATE = '2026-12-15';

/** By file name: new text, an edit of the old text, or null to leave the file out. */
export type Changes = Record<string, string | ((text: string) => string) | null>;

export function changedFiles(folder: string, changes: Changes = {}) {
  const names = readdirSync(folder).filter((name) => name !== 'evals');
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
  for (const [name, change] of Object.entries(changes)) {
    const text = typeof change === 'function' ? change(files[name]) : change;
    if (typeof change === 'function' && text === files[name]) throw new Error(`The edit left ${name} as it was`);
    if (text === null) delete files[name];
    else files[name] = text;
  }
  return files;
}

/** Writes a changed copy of a folder, and gives its path. */
export function copyWith(from: string, to: string, changes: Changes = {}) {
  rmSync(to, { recursive: true, force: true });
  cpSync(from, to, { recursive: true });
  const files = changedFiles(from, changes);
  for (const name of Object.keys(changes))
    if (name in files) writeFileSync(join(to, name), files[name]);
    else rmSync(join(to, name));
  return to;
}

export function employeeFolder(slug = 'ops-analyst') {
  return join(packageRoot, 'employees', slug);
}
