import { describeType } from '../../domain/actions/catalogue.js';
import type { Verdict } from '../../domain/actions/gate.js';
import { millisecondsOf } from '../../domain/duration.js';
import type { Autonomy } from '../../domain/employee/autonomy.js';
import type { AuditEntry, Change } from '../audit/change.js';
import type { Action, Delivery, Prisma } from '../generated/client.js';
import { refreshCards } from '../slack/cards.js';

export type DatedVerdict = Verdict & { at: string; when: 'proposed' | 'before_sending' };

/** By type and date alone: a draft's subject may name a person, and the log cannot be erased. */
export function aboutAction({
  id,
  type,
  date,
  teamId,
}: Pick<Action, 'id' | 'type' | 'date' | 'teamId'>): Pick<AuditEntry, 'target' | 'teamId'> {
  return { target: { type: 'action', id, name: `${describeType(type).label}, ${date}` }, teamId };
}

export function dated(verdict: Verdict, when: DatedVerdict['when']): Prisma.InputJsonObject {
  return { ...verdict, when, at: new Date().toISOString() };
}

/** The timers of a hold that begins now. */
export function holdTimers({
  remindAfter,
  escalateAfter,
  expireAfter,
}: Autonomy['approvals']): Record<'wakeAt' | 'remindAt' | 'escalateAt' | 'expiresAt', Date> {
  const after = (wait: string): Date => new Date(Date.now() + millisecondsOf(wait));
  return {
    wakeAt: new Date(),
    remindAt: after(remindAfter),
    escalateAt: after(escalateAfter),
    expiresAt: after(expireAfter),
  };
}

/** Lets an action's deliveries go. The dashboard has no provider to wait for. */
export async function releaseDeliveries({ db }: Change, actionId: string): Promise<void> {
  const now = new Date();
  await db.delivery.updateMany({
    where: { actionId, status: 'held', channel: 'dashboard' },
    data: { status: 'sent', sentAt: now },
  });
  await db.delivery.updateMany({ where: { actionId, status: 'held' }, data: { status: 'pending', dueAt: now } });
}

export async function cancelDeliveries({ db }: Change, actionId: string, reason: string): Promise<void> {
  await db.delivery.updateMany({
    where: { actionId, status: { in: ['held', 'pending', 'dead', 'not_sent'] } },
    data: { status: 'cancelled', reason },
  });
}

/** The dashboard counts only where nothing else was still to go. */
function mayHaveArrived(deliveries: Delivery[]): boolean {
  const waiting = deliveries.some(({ status }) => ['held', 'pending', 'dead'].includes(status));
  return deliveries.some(
    ({ channel, status }) => ['sending', 'sent', 'unknown'].includes(status) && !(channel === 'dashboard' && waiting),
  );
}

/** Ends those actions that have not been carried out. One that has been, or may have been, stays as it is. */
export async function voidActions(change: Change, where: Prisma.ActionWhereInput, reason: string): Promise<void> {
  const { db, organizationId, audit } = change;
  const candidates = await db.action.findMany({
    where: { ...where, organizationId, status: { in: ['held', 'granted', 'approved'] } },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  for (const { id } of candidates) {
    // A send claims its delivery under this lock too, so it is either seen below or finds the action void.
    await db.$queryRaw`SELECT 1 FROM "Action" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
    const action = await db.action.findUniqueOrThrow({ where: { id }, include: { deliveries: true } });
    if (!['held', 'granted', 'approved'].includes(action.status)) continue;
    await cancelDeliveries(change, id, reason);
    if (action.status !== 'held' && mayHaveArrived(action.deliveries)) continue;

    const wakeAt = action.status === 'held' ? new Date() : undefined;
    await db.action.update({
      where: { id },
      data: { status: 'void', note: reason, version: { increment: 1 }, wakeAt },
    });
    audit({
      action: 'action.voided',
      ...aboutAction(action),
      before: { status: action.status },
      after: { status: 'void', reason },
    });
    await refreshCards(change, id);
  }
}
