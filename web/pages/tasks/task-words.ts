import { TASK_STATUSES, TASK_TYPES, type TaskStatus, type TaskType } from '../../../domain/board/tasks.js';
import { capitalized } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { type ItemOf, POLL_MS } from '../../data/queries.js';
import type { Worded } from '../actions/action-words.js';

export type Task = ReplyOf<'GET /api/v1/tasks/{id}'>;
export type TaskRef = Task['children'][number];
export type Card = ItemOf<'GET /api/v1/tasks'>;
export type Assignee = NonNullable<Card['assignee']>;
export type Work = NonNullable<Card['work']>;
export type TaskComment = ItemOf<'GET /api/v1/tasks/{id}/comments'>;
export type Handoff = ItemOf<'GET /api/v1/handoffs'>;
export type Board = ReplyOf<'GET /api/v1/teams/{id}/board'>;
/** Who can be assigned, mentioned or asked. */
export type Roster = Pick<Board, 'team' | 'assignees' | 'people'>;

export const STATUS_NAMES: Record<TaskStatus, string> = {
  backlog: 'Backlog',
  assigned: 'Assigned',
  in_progress: 'In progress',
  in_review: 'In review',
  done: 'Done',
};

export const STATUS_OPTIONS = TASK_STATUSES.map((status): [TaskStatus, string] => [status, STATUS_NAMES[status]]);
export const TYPE_OPTIONS = TASK_TYPES.map((type): [TaskType, string] => [type, capitalized(type)]);

export const WORK_WORDS: Record<Work['state'], Worded> = {
  retrying: { tone: 'warning', word: 'Will try again' },
  waiting_for_model: { tone: 'warning', word: 'Waits for a model' },
  paused: { tone: 'neutral', word: 'Paused' },
  halted: { tone: 'bad', word: 'Halted' },
  queued: { tone: 'active', word: 'About to start' },
  working: { tone: 'active', word: 'Working' },
  waiting_for_answer: { tone: 'warning', word: 'Waits for an answer' },
  waiting_for_approval: { tone: 'warning', word: 'Waits for approval' },
  carrying_out: { tone: 'active', word: 'Finishing' },
  recorded: { tone: 'neutral', word: 'Recorded in shadow' },
  failed: { tone: 'bad', word: 'Failed' },
};

export function isAtWork({ work }: Pick<Card, 'work'>): boolean {
  return work !== null && WORK_WORDS[work.state].tone === 'active';
}

export function pollWhileAtWork(cards: Pick<Card, 'work'>[]): number {
  return cards.some(isAtWork) ? POLL_MS.live : POLL_MS.calm;
}

/** People and employees in one list. */
export function assigneeOptions(assignees: Assignee[]): [seatId: string, label: string][] {
  const marks = { human: '', ai: ' (AI)', open: ' (open seat)' };
  return assignees.map(({ seatId, name, state }) => [seatId, name + marks[state]]);
}

export function nameOfTask({ number, title }: Pick<TaskRef, 'number' | 'title'>): string {
  return `#${number} ${title}`;
}

export function taskPath(id: string): string {
  return `/tasks/${id}`;
}

export function boardPath(teamId: string, panel?: 'intake'): string {
  return `/board/${teamId}${panel ? `?panel=${panel}` : ''}`;
}
