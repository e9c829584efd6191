import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { spawnCadre } from '../../test/support/command.js';
import { workerOf } from '../../test/support/processes.js';
import { until } from '../../test/support/until.js';
import { timed } from './benchmark.js';

export interface RunningCadre {
  url: string;
  /** From the spawn of `cadre start` to the first 200 from /healthz. */
  readyMs: number;
  /** The most memory that its worker's process has held. NaN where there is no /proc. */
  peakBytes(): number;
}

export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'cadre-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Does `work` while the built `cadre start` serves a home. */
export async function withCadre<T>(home: string, work: (cadre: RunningCadre) => Promise<T>): Promise<T> {
  const port = await getPort({ host: '127.0.0.1' });
  const url = `http://127.0.0.1:${port}`;
  const command = spawnCadre(['start'], { env: { CADRE_HOME: home, PORT: String(port) } });
  let ended = false;
  command.exited.then(() => {
    ended = true;
  });
  const isReady = async (): Promise<boolean> => {
    if (ended) throw new Error(`cadre start ended:\n${command.output.stderr}`);
    const response = await fetch(`${url}/healthz`).catch(() => null);
    return response?.status === 200;
  };
  try {
    const { ms } = await timed(() => until(isReady));
    return await work({ url, readyMs: ms, peakBytes: () => peakBytes(workerOf(command.pid)) });
  } finally {
    await command.stop();
  }
}

/** What `cadre analyze --json` prints. */
export async function runAnalyze(folder: string, date: string, env: Record<string, string>): Promise<string> {
  const { code, stdout, stderr } = await spawnCadre(['analyze', folder, '--date', date, '--json'], { env }).exited;
  if (code !== 0) throw new Error(`cadre analyze failed:\n${stderr}${stdout.slice(-2000)}`);
  return stdout;
}

/** Analyzes a small agency, in an organization of its own. */
export async function warmUp(home: string): Promise<void> {
  await runAnalyze('test/fixtures/agency', '2026-12-15', { CADRE_HOME: home, CADRE_ORG: 'warm-up' });
}

export function peakBytes(pid: number): number {
  if (process.platform !== 'linux') return Number.NaN;
  return Number(/VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024;
}
