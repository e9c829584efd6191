import {
  accessSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { Fault } from '../../domain/errors.js';

const LOG_LIMIT_BYTES = 10_000_000;

/** A folder inside the home that only its owner can enter, whatever the home itself allows. */
export function homeFolder(home: string, name: 'logs' | 'postgres' | 'run' | 'temporal'): string {
  const folder = join(home, name);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const advice = 'Set CADRE_HOME to a folder that you can write.';
    throw new Fault('invalid', `Cannot keep data in ${folder} (${code}). ${advice}`, { cause });
  }
}

/** The path of a log to append to. One that has grown large is first set aside, in place of the one before it. */
export function logFile(home: string, name: string): string {
  const file = join(homeFolder(home, 'logs'), `${name}.log`);
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LOG_LIMIT_BYTES) renameSync(file, `${file}.old`);
  return file;
}

/** The file appears whole or not at all, and one that exists is never replaced. */
export function writeSecretOnce(file: string, text: string): void {
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    rmSync(draft);
  }
}

/** The file holds the old text or the new, whole, even after a power cut. It keeps its owner, its mode and links to it. */
export function replaceSecret(path: string, text: string): void {
  const file = realpathSync(path);
  const { uid, gid, mode } = statSync(file);
  const draft = `${file}.${process.pid}`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    chownSync(draft, uid, gid);
    chmodSync(draft, mode);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  const folder = openSync(dirname(file), 'r');
  fsyncSync(folder);
  closeSync(folder);
}
