import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type BackupManifest, backupName, backupsAmong, manifestSchema, outdatedBackups } from '../domain/backup.js';
import { DAY_MS } from '../domain/calendar.js';
import { Fault } from '../domain/errors.js';
import { parseJson } from '../domain/models/json.js';
import type { Settings } from '../settings.js';
import { copyEmbedded, restoreEmbedded } from './git/copy-embedded.js';

const MANIFEST = 'manifest.json';
const REPOSITORIES = 'repositories';
const DRAFT = '.unfinished-';

export interface Backup {
  path: string;
  manifest: BackupManifest;
}

/** Makes a backup inside `folder`. It gets its name only once it is whole. */
export async function writeBackup(
  settings: Settings,
  folder: string,
  scheduled: boolean,
  dump: (into: string) => Promise<BackupManifest>,
): Promise<Backup> {
  let draft: string | undefined;
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    draft = await mkdtemp(join(folder, DRAFT));
    const manifest = await dump(draft);
    // After the tables, so that each has every commit that they name.
    await copyEmbedded(settings, join(draft, REPOSITORIES));
    await writeFile(join(draft, MANIFEST), JSON.stringify(manifest, null, 1), { mode: 0o600, flush: true });
    const path = join(folder, backupName(manifest.takenAt, scheduled));
    await rename(draft, path);
    return { path, manifest };
  } catch (cause) {
    if (draft) await rm(draft, { recursive: true, force: true });
    const { syscall, code, path = folder } = cause as NodeJS.ErrnoException;
    if (!syscall || !path.startsWith(folder)) throw cause;
    throw new Fault('unavailable', `Cannot write a backup in ${folder} (${code}).`, { cause });
  }
}

/** Removes the scheduled backups beyond the newest few, and what a process that was killed left half written. */
export async function pruneBackups(folder: string, keep: number): Promise<void> {
  const names = await readdir(folder);
  const gone = outdatedBackups(names, keep);
  for (const name of names.filter((each) => each.startsWith(DRAFT)))
    if (Date.now() - (await stat(join(folder, name))).mtimeMs > DAY_MS) gone.push(name);
  for (const name of gone) await rm(join(folder, name), { recursive: true, force: true });
}

/** `given` is a backup, or a folder of them, of which the newest is taken. */
export async function findBackup(given: string): Promise<Backup> {
  const names = await readdir(given).catch((): string[] => []);
  const name = names.includes(MANIFEST) ? '.' : backupsAmong(names)[0];
  if (!name) throw new Fault('not_found', `There is no backup in ${given}. Name a folder that cadre backup made.`);
  const path = join(given, name);
  const text = await readFile(join(path, MANIFEST), 'utf8').catch(() => '');
  const { data: manifest } = manifestSchema.safeParse(parseJson(text));
  if (manifest) return { path, manifest };
  throw new Fault('invalid', `${join(path, MANIFEST)} cannot be read: it is damaged, or from a newer Cadre.`);
}

export function restoreRepositories(settings: Settings, { path }: Backup): Promise<void> {
  return restoreEmbedded(settings, join(path, REPOSITORIES));
}
