import { Fault } from '../../domain/errors.js';
import { MOST_TREE_ENTRIES, type TreeEntry } from '../../domain/skills/tree.js';
import type { Commit, Revision } from './provider.js';

/** Runs one command in a bare repository. */
export type Git = (args: string[], input?: string) => Promise<Buffer>;

const KINDS: Record<string, TreeEntry['kind']> = { '120000': 'link', '160000': 'submodule' };

function entriesIn(listing: Buffer): TreeEntry[] {
  const lines = listing.toString().split('\0').slice(0, -1);
  if (lines.length > MOST_TREE_ENTRIES)
    throw new Fault('conflict', 'The branch has over 50,000 files. Use a smaller repository.');
  return lines.map((line) => {
    const tab = line.indexOf('\t');
    const [mode = '', , object = '', size] = line.slice(0, tab).split(/ +/);
    return { path: line.slice(tab + 1), kind: KINDS[mode] ?? 'file', size: Number(size) || 0, object };
  });
}

/** Each is a line about it, its bytes, and a line break. */
function contentsIn(batch: Buffer, entries: TreeEntry[]): Uint8Array[] {
  let end = -1;
  return entries.map(({ size }) => {
    const start = batch.indexOf('\n', end + 1) + 1;
    end = start + size;
    return batch.subarray(start, end);
  });
}

function importScript(
  ref: string,
  head: string | null,
  changes: Record<string, string | null>,
  by: Omit<Commit, 'id'>,
  programs: string[],
): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
  const author = by.author.replace(/[<>\p{Cc}]/gu, '').trim() || 'Cadre';
  const edits = Object.entries(changes).sort(([, a], [, b]) => Number(a !== null) - Number(b !== null));
  return [
    `commit ${ref}`,
    // No address: a person's can be erased from Cadre, and never from a repository's history.
    `committer ${author} <cadre@localhost> ${Math.floor(Date.now() / 1000)} +0000`,
    data(`${by.message.trim()}\n`),
    ...(head ? [`from ${head}`] : []),
    ...edits.map(([path, text]) =>
      text === null
        ? `D ${JSON.stringify(path)}`
        : `M ${programs.includes(path) ? 100755 : 100644} inline ${JSON.stringify(path)}\n${data(text)}`,
    ),
    '',
  ].join('\n');
}

/** `send` pushes a commit to the branch, and is false where the branch has moved. */
export function revisionAt(git: Git, head: string | null, send: (commit: string) => Promise<boolean>): Revision {
  return {
    head,
    list: async () => (head ? entriesIn(await git(['ls-tree', '-r', '-l', '-z', head])) : []),
    read: async (entries) =>
      contentsIn(await git(['cat-file', '--batch'], entries.map(({ object }) => `${object}\n`).join('')), entries),
    async lastChange(path) {
      const format = '--format=%H%x00%<(120,trunc)%an%x00%<(500,trunc)%s';
      const line = await git(['log', '-1', format, `${head}`, '--', ...(path ? [path] : [])]);
      const [id, author = '', message = ''] = line
        .toString()
        .split('\0')
        .map((part) => part.trim());
      return { id: id || `${head}`, author, message };
    },
    find: async (text) =>
      (head && `${await git(['log', '-1', '--format=%H', '-F', `--grep=${text}`, head])}`.trim()) || null,
    async share() {
      await send(`${head}`);
    },
    async push(changes, by) {
      const present = head ? `${await git(['ls-tree', '-z', head, '--', ...Object.keys(changes)])}`.split('\0') : [];
      const programs = present.flatMap((line) => /^100755 [^\t]*\t(.*)/s.exec(line)?.[1] ?? []);
      const ref = 'refs/cadre/next';
      await git(['fast-import', '--quiet'], importScript(ref, head, changes, by, programs));
      const commit = (await git(['rev-parse', ref])).toString().trim();
      return (await send(commit)) ? commit : null;
    },
  };
}
