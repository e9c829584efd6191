import { accessSync, constants, existsSync, statfsSync } from 'node:fs';
import { dirname } from 'node:path';
import { Fault } from '../../domain/errors.js';
import { extractText } from '../../integrations/attachments/extract.js';
import { findBackup } from '../../integrations/backup-folder.js';
import type { Settings } from '../../settings.js';
import type { Database } from '../../store/database.js';
import { ago, failure, ok, type Verdict, warning } from './finding.js';

const MB = 1_000_000;
/** A day, and the time that a backup may take. */
const BACKUP_DUE_MS = 26 * 3_600_000;

const LACKS = {
  network: ['A parser can reach the network.', 'Install util-linux or bubblewrap, and allow user namespaces.'],
  memory: ["A parser's memory is not capped.", 'Run workers on Linux, or limit the memory of their container.'],
} as const;

/** It parses a small file, as an upload would be parsed. */
export async function checkSandbox(settings: Settings): Promise<Verdict[]> {
  const parsed = await extractText({ kind: 'csv', bytes: Buffer.from('name,hours\nprobe,1\n') }, settings);
  if (parsed.status === 'skipped')
    return [
      failure(
        `The parser cannot read a small file. ${parsed.reason}`,
        'Check the limits on memory and processes, or install Cadre again.',
      ),
    ];
  const { lacks } = parsed.sandbox;
  if (lacks.length === 0) return [ok('Attachments are parsed with no files, no network and capped memory.')];
  return lacks.map((lack) => warning(LACKS[lack][0], LACKS[lack][1]));
}

export function checkDisk({ home }: Settings): Verdict {
  let folder = home;
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    return failure(
      `${folder} cannot be written.`,
      'Run Cadre as its owner, or set CADRE_HOME to a folder that you can write.',
    );
  }
  const { bavail, bsize, blocks } = statfsSync(folder);
  const free = bavail * bsize;
  const message = `${home} has ${free < 1000 * MB ? `${Math.floor(free / MB)} MB` : `${Math.floor(free / MB / 1000)} GB`} free.`;
  // A small volume that is mostly empty, as a container's scratch folder is, was meant to be small.
  if (free >= 1000 * MB || bavail > blocks / 2) return ok(message);
  return (free < 100 * MB ? failure : warning)(
    message,
    'Move old backups off the disk, or enlarge it. PostgreSQL stops when it is full.',
  );
}

export async function checkBackups(
  { backups: { folder, time } }: Settings,
  db: Database | undefined,
): Promise<Verdict> {
  const tryOne = 'Run cadre backup, which says what is wrong.';
  const schedule = 'Set CADRE_BACKUP_TIME, unless the database is backed up some other way.';
  if (await db?.alert.count({ where: { kind: 'backup_failed', resolvedAt: null } }))
    return failure('A scheduled backup failed, and its alert is open.', tryOne);
  const newest = await findBackup(folder).catch((error: unknown) => {
    if (!(error instanceof Fault && error.kind === 'not_found')) throw error;
  });
  if (!newest)
    return warning(
      `There is no backup in ${folder}.`,
      time ? `One is due at ${time} UTC. For one now, run: cadre backup` : schedule,
    );
  const takenAt = new Date(newest.manifest.takenAt);
  const age = `The newest backup was taken ${ago(takenAt)}`;
  if (!time) return warning(`${age}, and none is scheduled.`, schedule);
  return Date.now() - takenAt.getTime() > BACKUP_DUE_MS
    ? failure(`${age}, though one is due each day.`, tryOne)
    : ok(`${age}.`);
}
