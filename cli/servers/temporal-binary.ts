import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Fault } from '../../domain/errors.js';
import type { Settings } from '../../settings.js';
import { withLock } from './claims.js';
import { findProgram, isProgram } from './programs.js';
import { stopping } from './shutdown.js';

const VERSION = '1.7.0';
const DOWNLOAD_TIMEOUT_MS = 600_000;
const ADVICE =
  'Install the Temporal CLI (https://docs.temporal.io/cli) on PATH or name it in CADRE_TEMPORAL_BIN, ' +
  'or set TEMPORAL_ADDRESS to a running server.';

const run = promisify(execFile);

/** The Temporal CLI, which holds the server and its UI. Installs it into the cache if the machine has none. */
export async function findTemporalBinary(settings: Settings): Promise<string> {
  const { temporalBinary, programFolders, cache } = settings;
  if (temporalBinary) {
    if (isProgram(temporalBinary)) return temporalBinary;
    throw new Fault('invalid', `CADRE_TEMPORAL_BIN names ${temporalBinary}, which is not a program. ${ADVICE}`);
  }
  const cached = join(cache, 'temporal/bin/temporal');
  const found = findProgram('temporal', [...programFolders, dirname(cached)]);
  if (found) return found;

  try {
    await withLock(join(cache, 'lock'), async () => isProgram(cached) || install(settings, cached), stopping);
    return cached;
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new Fault('unavailable', `Temporal is not installed, and fetching it failed: ${reason}\n${ADVICE}`, {
      cause,
    });
  }
}

async function install({ cache, programFolders, temporalReleases }: Settings, destination: string): Promise<void> {
  console.error(`Fetching the Temporal server into ${dirname(destination)}. This happens once.`);
  const draft = join(cache, 'draft');
  const micromamba = findProgram('micromamba', programFolders);
  rmSync(draft, { recursive: true, force: true });
  try {
    const fromConda = micromamba && (await installFromCondaForge(micromamba, join(draft, 'conda')));
    const program = fromConda || (await downloadRelease(temporalReleases, draft));
    mkdirSync(dirname(destination), { recursive: true });
    renameSync(program, destination);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

async function installFromCondaForge(micromamba: string, prefix: string): Promise<string | undefined> {
  const args = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `temporalio-cli=${VERSION}`];
  try {
    await run(micromamba, args, { signal: stopping });
    return join(prefix, 'bin/temporal');
  } catch (error) {
    stopping.throwIfAborted();
    console.error(`micromamba could not install it, so Temporal's own release is next. ${(error as Error).message}`);
    return undefined;
  }
}

async function downloadRelease(releases: string, folder: string): Promise<string> {
  const name = `temporal_cli_${VERSION}_${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}.tar.gz`;
  const checksums = await download(`${releases}/v${VERSION}/checksums.txt`);
  const archive = await download(`${releases}/v${VERSION}/${name}`);
  if (!checksums.includes(`${createHash('sha256').update(archive).digest('hex')}  ${name}`)) {
    throw new Fault('unavailable', `${name} does not match its published checksum.`);
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), archive);
  await run('tar', ['-xzf', name, '--no-same-owner', 'temporal'], { cwd: folder, signal: stopping });
  return join(folder, 'temporal');
}

async function download(url: string): Promise<Buffer> {
  const signal = AbortSignal.any([stopping, AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS)]);
  const response = await fetch(url, { signal }).catch((cause) => {
    throw new Fault('unavailable', `${url} cannot be reached.`, { cause });
  });
  if (!response.ok) throw new Fault('unavailable', `${url} answered ${response.status}.`);
  return Buffer.from(await response.arrayBuffer());
}
