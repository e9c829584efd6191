import { Fault } from '../../domain/errors.js';
import { applyChanges, checkPlaces, type FileChange, WRITE_LIMITS } from '../../domain/repositories/changes.js';
import { markOf, signed } from '../../domain/repositories/marks.js';
import type { GitProvider, Revision } from './provider.js';

const PUSH_ATTEMPTS = 3;

export interface NewCommit {
  branch: string;
  /** Where the branch starts, if it does not exist yet. It is never written to. */
  base: string;
  files: FileChange[];
  author: string;
  message: string;
  key: string;
}

/** Gives the branch's commit, if it exists. */
async function requireWritable(git: GitProvider, branch: string, base: string): Promise<string | undefined> {
  const { heads, defaultBranch } = await git.branches();
  if (branch === base || branch === defaultBranch)
    throw new Fault('invalid', `${branch} is the repository's main branch, which only a pull request changes.`);
  if (!heads.has(base)) throw new Fault('conflict', `The repository has no branch named ${base}.`);
  return heads.get(branch);
}

async function textsAfter(revision: Revision, files: FileChange[]): Promise<Record<string, string | null>> {
  const tree = await revision.list();
  checkPlaces(files, tree);
  const touched = tree.filter(({ path }) => files.some((file) => file.path === path));
  const present = new Map(touched.map(({ path }) => [path, '']));
  for (const entry of touched.filter(({ path }) => files.some((file) => file.path === path && file.find))) {
    const [bytes] = entry.size > WRITE_LIMITS.editedBytes ? [] : await revision.read([entry]);
    const text = Buffer.from(bytes ?? []).toString();
    if (!bytes || !Buffer.from(text).equals(bytes))
      throw new Fault('invalid', `${entry.path} cannot be edited: it is over 1 MB, or is not UTF-8 text.`);
    present.set(entry.path, text);
  }
  return Object.fromEntries(applyChanges(files, present));
}

/** A branch that exists already is left as it is. */
export async function ensureBranch(git: GitProvider, branch: string, base: string): Promise<void> {
  if (!(await requireWritable(git, branch, base)))
    await git.open(base, (revision) => revision.share(), { depth: 1, onto: branch });
}

export async function findCommit(git: GitProvider, branch: string, key: string): Promise<string | null> {
  return (await git.branches()).heads.has(branch) ? git.open(branch, (revision) => revision.find(markOf(key))) : null;
}

/** Commits once for each key, and never forces. A new branch and its commit arrive in one push. */
export async function ensureCommit(git: GitProvider, commit: NewCommit): Promise<string> {
  const { branch, base, files, author, message, key } = commit;
  for (let attempt = 0; attempt < PUSH_ATTEMPTS; attempt++) {
    const from = (await requireWritable(git, branch, base)) ? branch : base;
    const id = await git.open(
      from,
      async (revision) =>
        (await revision.find(markOf(key))) ??
        revision.push(await textsAfter(revision, files), { author, message: signed(message, key) }),
      { onto: branch },
    );
    if (id) return id;
  }
  throw new Fault('unavailable', 'Others keep pushing to the branch.');
}
