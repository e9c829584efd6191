import { ApiError, api, type RequestOf } from '../../data/api.js';
import type { Task } from './task-words.js';

export type TaskChange = Omit<NonNullable<RequestOf<'PATCH /api/v1/tasks/{id}'>['body']>, 'version' | 'teamId'>;

const FIELDS = ['title', 'body', 'type', 'status', 'assigneeSeatId', 'parentId'] as const;
type Field = (typeof FIELDS)[number];

/** The task as the person saw it: its version, and at least the fields that they change. */
type Seen = Pick<Task, 'id' | 'version'> & Partial<Pick<Task, Field>>;

/** Somebody else has changed the very field that this person is changing. */
export class Clash extends Error {
  constructor(readonly now: Task) {
    super(`Somebody else changed #${now.number} just now, so your change was not saved.`);
  }
}

export function clashingFields(seen: Seen, change: TaskChange, now: Task): Field[] {
  return FIELDS.filter((field) => change[field] !== undefined && ![seen[field], change[field]].includes(now[field]));
}

/**
 * Changes a task at the version that was seen. Any change raises the version, such as an employee moving the task on,
 * so a stale one is tried again as long as it overwrites nothing.
 */
export async function changeTask(seen: Seen, change: TaskChange): Promise<Task> {
  const params = { id: seen.id };
  try {
    return await api('PATCH /api/v1/tasks/{id}', { params, body: { ...change, version: seen.version } });
  } catch (error) {
    if (!(error instanceof ApiError && error.problem.status === 409)) throw error;
    const now = await api('GET /api/v1/tasks/{id}', { params });
    if (now.version === seen.version) throw error; // It was refused for another reason.
    if (clashingFields(seen, change, now).length > 0) throw new Clash(now);
    return changeTask(now, change);
  }
}
