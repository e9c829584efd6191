import type { Run } from '../../data/api.js';
import { POLL_MS } from '../../data/queries.js';
import type { Tone } from '../../ui/status.js';

export const RUN_STATUSES: Record<Run['status'], { tone: Tone; word: string }> = {
  queued: { tone: 'active', word: 'Waiting' },
  running: { tone: 'active', word: 'Running' },
  completed: { tone: 'good', word: 'Completed' },
  unchanged: { tone: 'neutral', word: 'Unchanged' },
  blocked: { tone: 'warning', word: 'Blocked' },
  failed: { tone: 'bad', word: 'Failed' },
  cancelled: { tone: 'neutral', word: 'Stopped' },
};

export const TRIGGERS: Record<Run['trigger'], string> = {
  schedule: 'On schedule',
  manual: 'On request',
  backfill: 'To fill in history',
  question: 'To answer a question',
  task: 'To work on a task',
};

const STEP_TITLES: Record<string, string> = {
  loadMemory: 'Recall earlier runs',
  collect: 'Read the sources',
  computeKpis: 'Compute the KPIs',
  evaluateScorecard: 'Rate the scorecard',
  checkEscalations: 'Apply the rules',
  wakeGate: 'Decide whether there is news',
  routeAutonomy: 'Route the flags',
  generateReport: 'Write the brief',
  groundingGate: 'Check every figure',
  consolidateInsight: 'Remember what was found',
  storeResults: 'Store the results',
  assembleContext: 'Gather the facts',
  callModel: 'Ask the model',
  callTool: 'Use a tool',
  checkAnswer: 'Check every figure',
  answerFromFacts: 'Answer from the facts',
  reply: 'Reply',
};

/** Work on a task takes the steps of a question, to other ends. */
const TASK_STEP_TITLES: Record<string, string> = {
  ...STEP_TITLES,
  assembleContext: 'Gather skills, documents and memory',
  checkAnswer: 'Check the draft',
  answerFromFacts: 'Say why it could not finish',
  reply: 'Propose the action',
};

export function stepTitle(name: string, trigger?: Run['trigger']): string {
  return (trigger === 'task' ? TASK_STEP_TITLES : STEP_TITLES)[name.split('/')[0] ?? ''] ?? name;
}

export function isLive(run: Run | null | undefined): boolean {
  return run?.status === 'queued' || run?.status === 'running';
}

export function pollWhileLive(run: Run | null | undefined): number {
  return isLive(run) ? POLL_MS.live : POLL_MS.calm;
}

export function runPath({ id, revision }: { id: string; revision?: number }): string {
  return revision ? `/runs/${id}?revision=${revision}` : `/runs/${id}`;
}
