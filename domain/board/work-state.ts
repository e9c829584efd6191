export const WORK_STATES = [
  'waiting_for_model',
  'paused',
  'halted',
  'retrying',
  'queued',
  'working',
  'waiting_for_answer',
  'waiting_for_approval',
  'carrying_out',
  'recorded',
  'failed',
] as const;
export type WorkState = (typeof WORK_STATES)[number];

export interface Progress {
  employee: string;
  run: { status: string; problems: string[]; outages: number };
  action: { status: string; note: string | null; delivery: string | undefined } | null;
  paused: boolean;
  halted: boolean;
  /** Why the employee has no model. */
  noModel: string | null;
}

export interface WorkStanding {
  state: WorkState;
  message: string;
}

const HALTED: WorkStanding = { state: 'halted', message: 'It waits for the kill switch to be turned off.' };

function beforeRun({ employee, run, paused, halted, noModel }: Progress): WorkStanding {
  if (paused) return { state: 'paused', message: `${employee} is paused, and starts once it is resumed.` };
  if (halted) return HALTED;
  if (noModel)
    return {
      state: 'waiting_for_model',
      message: `${employee} waits for a model, and starts once it has one. ${noModel}`,
    };
  if (run.outages > 0)
    return {
      state: 'retrying',
      message: `${employee}'s model is down, or its budget for the day is spent. It tries again by itself.`,
    };
  return { state: 'queued', message: `${employee} starts on it next.` };
}

/** For a run that its task has not seen the end of. */
export function describeWork(progress: Progress): WorkStanding {
  const { employee, run, action, halted } = progress;
  const failed = (why: string): WorkStanding => ({ state: 'failed', message: `${employee} could not finish. ${why}` });
  if (run.status === 'queued') return beforeRun(progress);
  if (run.status === 'running') return { state: 'working', message: `${employee} is working on it.` };
  if (!action) return failed(run.problems.join(' '));

  const { status, note, delivery } = action;
  if (status === 'held') return { state: 'waiting_for_approval', message: `${employee}'s draft waits for approval.` };
  if (status === 'recorded')
    return { state: 'recorded', message: `${employee} is in shadow, so its work is recorded and changes nothing.` };
  if (status === 'suppressed') return failed('Its confidence was too low to propose its draft.');
  if (status === 'void') return failed(note ?? '');
  // Any other action settles its run as it is carried out.
  if (delivery === 'sent') return { state: 'waiting_for_answer', message: `${employee} waits for an answer.` };
  if (delivery === 'unknown')
    return {
      state: 'waiting_for_approval',
      message: 'A call may or may not have been made. A person must say, in the inbox.',
    };
  if (delivery === 'dead' || (delivery === 'cancelled' && (status === 'approved' || status === 'granted')))
    return failed('Its work could not be carried out.');
  return halted ? HALTED : { state: 'carrying_out', message: 'It is decided, and the board is about to show it.' };
}
