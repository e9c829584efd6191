import { validate } from 'uuid';
import type { Reader } from '../scope.js';

/** The action behind a write at a host. */
export interface Writer {
  /** The action's id. */
  key: string;
  employee: string;
  taskId: string | null;
  /** Nothing of it can be at the host from before then. */
  since: Date;
}

export async function findWriter({ db, organizationId }: Reader, key: string): Promise<Writer | null> {
  const action =
    validate(key) && (await db.action.findUnique({ where: { id: key, organizationId }, include: { employee: true } }));
  return action ? { key, employee: action.employee.name, taskId: action.taskId, since: action.createdAt } : null;
}
