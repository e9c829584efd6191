import { execFileSync } from 'node:child_process';

export function liveProcesses() {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,rss=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => state && !state.startsWith('Z'))
    .map(([pid, parent, , kilobytes, ...args]) => ({
      pid,
      parent,
      kilobytes: Number(kilobytes),
      command: args.join(' '),
    }));
}

export function descendantsOf(pid: string, all = liveProcesses()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

/** The process in which a `cadre start` runs its worker. */
export function workerOf(pid: number): number {
  return Number(descendantsOf(`${pid}`).find(({ command }) => command.endsWith('worker-child.js')).pid);
}
