import { closeSync, openSync, readSync } from 'node:fs';
import { logFile } from '../../cli/servers/home.js';

export interface Attempt {
  pid: number;
  workflowId: string;
  workflowRunId: string;
  activityId: string;
  activityType: string;
  attempt: number;
  startedAt: number;
  ended?: 'completed' | 'failed';
}

/** Gives a function that reads on in the workers' log, and gives every attempt of an activity so far, oldest first. */
export function followAttempts(home: string) {
  const attempts = new Map<string, Attempt>();
  const buffer = Buffer.alloc(1 << 20);
  let position = 0;

  function take(line: string) {
    const [, event] = /"msg":"Activity (started|completed|failed)"/.exec(line) ?? [];
    if (!event) return;
    const { pid, time, workflowId, workflowRunId, activityId, activityType, attempt } = JSON.parse(line);
    const key = `${pid} ${workflowRunId} ${activityId} ${attempt}`;
    const startedAt = Date.parse(time);
    if (event !== 'started') Object.assign(attempts.get(key) ?? {}, { ended: event });
    else attempts.set(key, { pid, workflowId, workflowRunId, activityId, activityType, attempt, startedAt });
  }

  return (): Attempt[] => {
    const file = openSync(logFile(home, 'cadre'), 'r');
    for (let whole = 1; whole > 0; position += whole) {
      whole = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, position)).lastIndexOf('\n') + 1;
      buffer.toString('utf8', 0, whole).split('\n').forEach(take);
    }
    closeSync(file);
    return [...attempts.values()];
  };
}
