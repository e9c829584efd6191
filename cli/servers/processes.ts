import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** A pid alone may have passed to another program, so a process is known by its pid and when it began. */
export interface ProcessId {
  pid: number;
  birth: string;
}

const BOOT_ID = '/proc/sys/kernel/random/boot_id';
const boot = existsSync(BOOT_ID) ? readFileSync(BOOT_ID, 'utf8').slice(0, 8) : '';

/** Undefined once the process has ended, even if no parent has collected it yet. */
export function identify(pid: number): ProcessId | undefined {
  const [state, birth] = process.platform === 'linux' ? askProc(pid) : askPs(pid);
  return birth && !state?.startsWith('Z') ? { pid, birth } : undefined;
}

function askProc(pid: number): (string | undefined)[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' '); // The name before them may hold spaces.
    return [fields[0], `${boot}${fields[19]}`];
  } catch {
    return [];
  }
}

function askPs(pid: number): string[] {
  const options = { encoding: 'utf8', env: { TZ: 'UTC' } } as const;
  const { stdout } = spawnSync('/bin/ps', ['-o', 'state=,lstart=', '-p', `${pid}`], options);
  const [state = '', ...started] = stdout.trim().split(/[\s:]+/);
  return [state, started.join('')];
}

export function isAlive({ pid, birth }: ProcessId): boolean {
  return identify(pid)?.birth === birth;
}

/** Does nothing if the pid now belongs to another process. */
export function signalProcess(id: ProcessId, signal: NodeJS.Signals): void {
  try {
    if (isAlive(id)) process.kill(id.pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** Asks with `signal`, and after ten seconds kills. */
export async function endProcess(id: ProcessId, signal: NodeJS.Signals): Promise<void> {
  const deadline = Date.now() + 10_000;
  signalProcess(id, signal);
  while (isAlive(id)) {
    if (Date.now() > deadline) signalProcess(id, 'SIGKILL');
    await sleep(10);
  }
  // It shows as ended before its last threads free their files and ports. A parent may never collect it, so not for long.
  for (let tries = 0; tries < 50 && askProc(id.pid)[1] === id.birth; tries++) await sleep(10);
}
