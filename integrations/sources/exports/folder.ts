import type { Stats } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Fault } from '../../../domain/errors.js';
import { EXPORT_LIMITS, sizeGate } from './limits.js';
import type { ExportFile, UnreadFile } from './read-exports.js';

type Listed = { name: string; stats: Stats } | UnreadFile;

/** Hidden files, the lock files of Office, and what Windows and macOS leave in folders. */
const IGNORED = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)/i;

/** Every file in the folder and its sub-folders, by name. Nothing is opened. */
export async function listFolder(folder: string): Promise<Listed[]> {
  const listed: Listed[] = [];
  const visited = new Set<string>();
  const walk = async (path: string[]): Promise<void> => {
    const directory = join(folder, ...path);
    const real = await realpath(directory);
    if (visited.has(real)) return;
    visited.add(real);
    for (const entry of (await readdir(directory)).filter((name) => !IGNORED.test(name)).sort()) {
      if (listed.length + visited.size > 2 * EXPORT_LIMITS.files) return;
      const name = [...path, entry].join('/');
      try {
        const stats = await stat(join(directory, entry));
        if (stats.isFile()) listed.push({ name, stats });
        else if (!stats.isDirectory()) listed.push({ name, reason: 'It is not a regular file. Remove it.' });
        else if (path.length < EXPORT_LIMITS.folderDepth) await walk([...path, entry]);
        else
          listed.push({
            name,
            reason: `Folders are read ${EXPORT_LIMITS.folderDepth} levels deep. Move its files up.`,
          });
      } catch (error) {
        listed.push({ name, reason: unreadable(error) });
      }
    }
  };
  await walk([]).catch((cause) => {
    throw new Fault('invalid', folderProblem(folder, cause), { cause });
  });
  if (listed.length > EXPORT_LIMITS.files || listed.length + visited.size > 2 * EXPORT_LIMITS.files) {
    throw new Fault(
      'invalid',
      `${folder} holds over ${EXPORT_LIMITS.files} files or folders, which is the limit. Put the exports in a folder of their own.`,
    );
  }
  return listed;
}

export async function readFolder(folder: string): Promise<(ExportFile | UnreadFile)[]> {
  const admit = sizeGate();
  const files: (ExportFile | UnreadFile)[] = [];
  for (const file of await listFolder(folder)) {
    const { name } = file;
    const reason = 'reason' in file ? file.reason : admit(file.stats.size);
    if (reason) files.push({ name, reason });
    else if ('stats' in file) {
      files.push(
        await readFile(join(folder, name)).then(
          (bytes) => ({ name, bytes, modifiedAt: file.stats.mtime }),
          (error) => ({ name, reason: unreadable(error) }),
        ),
      );
    }
  }
  return files;
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

function unreadable(error: unknown): string {
  const code = codeOf(error);
  if (code === 'ENOENT' || code === 'ELOOP')
    return 'It is a broken link, or was just removed. Put the file itself there.';
  return `It cannot be read (${code}). Check its permissions, and close any program that has it open.`;
}

function folderProblem(folder: string, error: unknown): string {
  const code = codeOf(error);
  if (code === 'ENOENT') return `The folder ${folder} does not exist. Check the path.`;
  if (code === 'ENOTDIR') return `${folder} is not a folder. Give the folder that holds the exports.`;
  return `The folder ${folder} cannot be read (${code}). Check its permissions.`;
}
