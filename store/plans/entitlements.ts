import { Fault } from '../../domain/errors.js';
import { featureLock, limitLock } from '../../domain/plans/locks.js';
import type { Feature, Plan, Use } from '../../domain/plans/plans.js';
import type { Change } from '../audit/change.js';
import type { Reader } from '../scope.js';

/** Null is unlimited. */
export async function planOf({ db, organizationId }: Reader): Promise<Plan | null> {
  return (await db.organization.findUniqueOrThrow({ where: { id: organizationId }, select: { plan: true } })).plan;
}

export function refuseIfLocked(lock: string | null | undefined): void {
  if (lock) throw new Fault('forbidden', lock, { details: { limitedBy: 'plan' } });
}

export function isPlanRefusal(error: unknown): boolean {
  return error instanceof Fault && 'limitedBy' in (error.details ?? {});
}

export async function requireFeature(reader: Reader, feature: Feature): Promise<void> {
  refuseIfLocked(featureLock(await planOf(reader), feature));
}

/** A paused employee keeps its seat, and so counts. */
export async function countUse({ db, organizationId }: Reader): Promise<Use> {
  return {
    products: await db.offering.count({ where: { organizationId } }),
    teams: await db.team.count({ where: { organizationId } }),
    aiSeats: await db.employee.count({ where: { organizationId, leftAt: null } }),
  };
}

/** Call with the organization locked, so that two requests cannot both take the last place. */
export async function requireAllowance(change: Change, added: Partial<Use>): Promise<void> {
  const plan = await planOf(change);
  if (plan) refuseIfLocked(limitLock(plan, await countUse(change), added));
}
