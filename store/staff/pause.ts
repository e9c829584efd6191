import { Fault } from '../../domain/errors.js';
import type { Reader } from '../scope.js';

export const PAUSED =
  'This employee is paused or has left its seat, so it does no work. A team owner can resume a paused one on its page.';

export async function refuseIfPaused({ db, organizationId }: Reader, employeeId: string): Promise<void> {
  if (await db.employee.count({ where: { id: employeeId, organizationId, pausedAt: { not: null } } }))
    throw new Fault('conflict', PAUSED);
}
