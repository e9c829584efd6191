import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { delimiter } from 'node:path';
import { Fault } from '../../domain/errors.js';
import type { Settings } from '../../settings.js';
import { GIT_LIMITS } from './provider.js';

const MOST_OUTPUT_BYTES = 32_000_000;

export interface Run {
  input?: string;
  signal?: AbortSignal | undefined;
  /** Git's settings. They travel in its environment, which other users cannot list as they can its arguments. */
  config?: Record<string, string>;
}

export interface Ended {
  ok: boolean;
  output: Buffer;
  /** It may quote the host, so it is for telling failures apart and is never shown or logged. */
  complaint: string;
}

/** Without the machine's own configuration, whose helpers and rewrites would serve every organization alike. */
function environmentOf(settings: Settings, config: Record<string, string>): Record<string, string | undefined> {
  const entries = Object.entries(config);
  return {
    ...settings.gitEnvironment,
    PATH: settings.programFolders.join(delimiter),
    LC_ALL: 'C',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: devNull,
    GIT_TERMINAL_PROMPT: '0',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_CONFIG_COUNT: `${entries.length}`,
    ...Object.fromEntries(
      entries.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  };
}

export function runGit(settings: Settings, args: string[], { input, signal, config = {} }: Run = {}): Promise<Ended> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    // A group of its own, so that the helper that holds the connection ends with it.
    const child = spawn('git', args, { env: environmentOf(settings, config), cwd: '/', detached: true });
    const stop = (reason: unknown): void => {
      reject(reason);
      try {
        if (child.pid) process.kill(-child.pid, 'SIGKILL');
      } catch {} // It has just ended by itself.
    };
    const abort = (): void => stop(signal?.reason);
    const late = new Fault(
      'unavailable',
      `The repository took longer than the limit of ${GIT_LIMITS.seconds} seconds.`,
    );
    const timer = setTimeout(stop, GIT_LIMITS.seconds * 1000, late);
    signal?.addEventListener('abort', abort);

    const chunks: Buffer[] = [];
    let [size, complaint] = [0, ''];
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MOST_OUTPUT_BYTES) chunks.push(chunk);
      else stop(new Fault('conflict', 'The repository has too many files. Use a smaller one.'));
    });
    child.stderr.on('data', (chunk: Buffer) => {
      complaint = `${complaint}${chunk}`.slice(-4000);
    });
    child.stdin.on('error', () => {}).end(input); // Its exit status tells of a closed pipe.
    child.on('error', (error: NodeJS.ErrnoException) => {
      const missing = 'Repositories need Git 2.32 or later. Install it on the machine that runs Cadre.';
      reject(error.code === 'ENOENT' ? new Fault('conflict', missing) : error);
    });
    child.on('close', (code) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      resolve({ ok: code === 0, output: Buffer.concat(chunks), complaint });
    });
  });
}
