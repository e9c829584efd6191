import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/until.js';
import type { Role } from './script.js';

const RESTART_MS = 1000;
const PATIENCE_MS = 240_000;

/** One process, from its start to its end. Times are by `Date.now()`. */
export interface Life {
  role: Role;
  pid: number;
  startedAt: number;
  readyAt?: number;
  endedAt?: number;
  killed?: boolean;
  /** The last that it printed. */
  lastWords?: string;
}

export interface Started {
  pid: number;
  /** Rejects if it ends first. */
  ready: Promise<unknown>;
  ended: Promise<unknown>;
  /** The last that it printed. */
  said(): string;
  kill(): void;
}

export type Supervised = ReturnType<typeof supervise>;

/** Keeps one program running, as systemd or Docker would, and adds each of its processes to `lives`. */
export function supervise(role: Role, start: () => Promise<Started>, lives: Life[]) {
  let current: { life: Life; started: Started } | undefined;
  let [pauseMs, lastWords] = [RESTART_MS, ''];
  const stopping = new AbortController();

  async function run() {
    while (!stopping.signal.aborted) {
      const started = await start();
      const life: Life = { role, pid: started.pid, startedAt: Date.now() };
      lives.push(life);
      [current, pauseMs] = [{ life, started }, RESTART_MS];
      if (stopping.signal.aborted) kill();
      started.ready.then(
        () => Object.assign(life, { readyAt: Date.now() }),
        () => {},
      );
      await started.ended;
      lastWords = started.said();
      life.lastWords = lastWords;
      life.endedAt ??= Date.now();
      await sleep(pauseMs, undefined, { signal: stopping.signal }).catch(() => {});
    }
  }
  const running = run();

  function kill(downMs = 0) {
    if (!current || current.life.endedAt) return;
    pauseMs = downMs;
    current.started.kill();
    Object.assign(current.life, { killed: true, endedAt: Date.now() });
  }
  const isUp = () => Boolean(current?.life.readyAt && !current.life.endedAt);

  return {
    role,
    kill,
    isUp,
    isAlive: () => Boolean(current && !current.life.endedAt),
    pid: () => current?.life.pid,
    up: () =>
      until(isUp, PATIENCE_MS).catch(() => {
        throw new Error(`The ${role} ${current?.life.pid} did not come up.\n${current?.started.said() || lastWords}`);
      }),
    stop() {
      stopping.abort();
      kill();
      return running;
    },
  };
}
