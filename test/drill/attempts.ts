import { existsSync, readFileSync, statSync } from 'node:fs';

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

/** Gives a function that reads on in the workers' logs, and gives every attempt of an activity so far, oldest first. */
export function followAttempts(logs: string[]) {
  const attempts = new Map<string, Attempt>();
  const positions = new Map<string, number>();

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
    for (const log of logs.filter(existsSync)) {
      const position = positions.get(log) ?? 0;
      if (statSync(log).size === position) continue;
      const bytes = readFileSync(log);
      const whole = bytes.lastIndexOf('\n') + 1;
      bytes.toString('utf8', position, whole).split('\n').forEach(take);
      positions.set(log, whole);
    }
    return [...attempts.values()].sort((a, b) => a.startedAt - b.startedAt);
  };
}
