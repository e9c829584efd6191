import type { Attempt } from './attempts.js';
import type { Finding } from './checks.js';
import type { Life } from './supervisor.js';

export const TARGET_MS = 30_000;

/** Work that a worker held when it was killed. */
export interface Held {
  what: string;
  diedAt: number;
  /** Undefined if it never was. */
  resumedAt?: number;
  /** More than one if it was handed to another worker that died before it could begin, or its handing out was cut off. */
  handovers: number;
}

/** A workflow task that timed out with the process that had it, and when the next one began. */
export interface LostTask {
  workflowId: string;
  pid: number;
  startedAt: number;
  nextAt?: number;
}

const deathOf = (lives: Life[], pid: number, at: number) =>
  lives.find((life) => life.pid === pid && life.killed && life.startedAt <= at && at <= life.endedAt + 1000)?.endedAt;

/** An activity's last attempt, as its history has it. */
export interface Ending {
  attempt: number;
  startedAt: number;
  /** If its attempts ran out, when its workflow went on without it. */
  timedOutAt?: number;
}

/**
 * An attempt was held if its worker was killed before Temporal had heard of its end. The history fills in for the
 * last lines of a log, which die with their worker.
 */
export function heldActivities(
  lives: Life[],
  attempts: Attempt[],
  endingOf: (attempt: Attempt) => Ending | undefined,
): Held[] {
  return attempts.flatMap((held) => {
    const diedAt = deathOf(lives, held.pid, held.startedAt);
    if (!diedAt || held.ended === 'failed') return [];
    const ending = endingOf(held);
    const siblings = attempts.filter(
      (each) => each.workflowRunId === held.workflowRunId && each.activityId === held.activityId,
    );
    const next = [...siblings, ending].find((each) => each?.attempt > held.attempt);
    if (next ? next.startedAt < diedAt : ending && !ending.timedOutAt) return [];
    return {
      what: `${held.activityType} of ${held.workflowId}`,
      diedAt,
      resumedAt: next?.startedAt ?? ending?.timedOutAt,
      handovers: next ? next.attempt - held.attempt : 1,
    };
  });
}

export function heldTasks(lives: Life[], tasks: LostTask[]): Held[] {
  return tasks.flatMap(({ workflowId, pid, startedAt, nextAt }) => {
    const diedAt = deathOf(lives, pid, startedAt);
    if (!diedAt || nextAt < diedAt) return [];
    return { what: `A task of ${workflowId}`, diedAt, resumedAt: nextAt, handovers: 1 };
  });
}

/** The part of a span in which work could be done at all: PostgreSQL, Temporal and at least one worker were up. */
export function ableMs(lives: Life[], from: number, to: number) {
  const changes = lives.flatMap(({ readyAt, endedAt }) => [readyAt, endedAt]).filter((at) => at > from && at < to);
  const marks = [from, ...changes.sort((a, b) => a - b), to];
  const isUp = (role: string, at: number) =>
    lives.some((life) => life.role === role && life.readyAt <= at && !(life.endedAt <= at));
  const isAble = (at: number) => ['postgres', 'temporal', 'worker'].every((role) => isUp(role, at));
  return marks.slice(1).reduce((sum, end, index) => sum + (isAble(marks[index]) ? end - marks[index] : 0), 0);
}

export function workResumes(lives: Life[], held: Held[]): Finding & { countedMs: number[]; clockMs: number[] } {
  const resumed = held.filter(({ resumedAt }) => resumedAt);
  const countedMs = resumed.map(({ diedAt, resumedAt, handovers }) => ableMs(lives, diedAt, resumedAt) / handovers);
  return {
    checked: { 'pieces of held work': held.length },
    faults: [
      ...held.filter(({ resumedAt }) => !resumedAt).map(({ what }) => `${what} never resumed.`),
      ...resumed.flatMap(({ what }, index) =>
        countedMs[index] > TARGET_MS ? `${what} resumed after ${(countedMs[index] / 1000).toFixed(1)} s.` : [],
      ),
    ],
    countedMs,
    clockMs: resumed.map(({ diedAt, resumedAt }) => resumedAt - diedAt),
  };
}

/** A process may refuse to start while a server is down. Once it is up, only a kill may end it. */
export function processesLast(lives: Life[], surprises: string[]): Finding {
  const kills = lives.filter(({ killed }) => killed).length;
  const stopped = lives.filter(({ readyAt, endedAt, killed }) => readyAt && endedAt && !killed);
  return {
    checked: { kills },
    faults: [
      ...stopped.map(({ role, pid, lastWords }) => `The ${role} ${pid} stopped by itself. ${lastWords}`),
      ...surprises,
    ],
  };
}
