import { gate, mayGo } from '../../domain/actions/gate.js';
import { type Evidence, kindOf } from '../../domain/actions/proposal.js';
import type { OutsideChannel } from '../../domain/audiences.js';
import { type Change, inChange } from '../audit/change.js';
import type { Action, Alert, Delivery, DeliveryStatus, Prisma, Webhook } from '../generated/client.js';
import { getOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';
import { refusalNow } from '../tools/rows.js';
import { isOpen } from '../webhooks/sending.js';
import { peopleWho } from './approvers.js';
import { loadStanding } from './autonomy.js';
import { breakerWaitMs, type Outlet, WITH_SERVER } from './breakers.js';
import { aboutAction, cancelDeliveries, dated, holdTimers, voidActions } from './states.js';

export type Outgoing = Delivery & {
  channel: OutsideChannel;
  action: (Action & Outlet['action']) | null;
  alert: Alert | null;
  webhook: Webhook | null;
};

export async function getDelivery({ db, organizationId }: Reader, id: string): Promise<Outgoing> {
  return (await db.delivery.findUniqueOrThrow({
    where: { id, organizationId },
    include: { action: WITH_SERVER, alert: true, webhook: true },
  })) as Outgoing;
}

export function isForBoard({ channel }: Delivery): boolean {
  return channel === 'board';
}

export function isForTool({ channel }: Delivery): boolean {
  return channel === 'tool';
}

/** Moves a delivery on, if nobody else has since `delivery` was read. */
export async function moveDelivery(
  { db, audit }: Change,
  delivery: Delivery,
  data: Prisma.DeliveryUpdateManyMutationInput & { status: DeliveryStatus },
): Promise<boolean> {
  const { id, channel, teamId, status, attempts } = delivery;
  // That it arrived is true whoever has touched the row.
  const where = data.status === 'sent' ? { id, status: { not: data.status } } : { id, status, attempts };
  const { count } = await db.delivery.updateMany({ where, data });
  const retrying =
    data.status === 'sending' || (data.status === 'pending' && (status === 'sending' || status === 'pending'));
  if (count > 0 && !retrying)
    audit({
      action: `delivery.${data.status === 'pending' ? 'replayed' : data.status}`,
      target: { type: 'delivery', id, name: channel },
      teamId: teamId ?? undefined,
      before: { status },
      after: { status: data.status, actionId: delivery.actionId },
    });
  return count > 0;
}

function holdDeliveries({ db }: Change, actionId: string): Promise<unknown> {
  return db.delivery.updateMany({ where: { actionId, status: 'pending' }, data: { status: 'held' } });
}

/** Puts the action through the gate again. False if it may not go now; the action then says why. */
export async function stillAuthorized(change: Change, { id: actionId, version }: Action): Promise<boolean> {
  const { db, organizationId, audit } = change;
  // Shared with other sends, and not with the kill switch: once that has committed, no further send is claimed.
  await db.$queryRaw`SELECT 1 FROM "Organization" WHERE id = ${organizationId}::uuid FOR SHARE`;
  await db.$queryRaw`SELECT 1 FROM "Action" WHERE id = ${actionId}::uuid FOR NO KEY UPDATE`;
  const action = await db.action.findUniqueOrThrow({ where: { id: actionId } });
  if (action.status !== 'granted' && action.status !== 'approved') {
    // A delivery that was in flight or dead when its action moved on would otherwise stay pending for ever.
    if (action.status === 'held') await holdDeliveries(change, actionId);
    else await cancelDeliveries(change, actionId, `It was ${action.status.replace('_', ' ')}.`);
    return false;
  }
  // It was held and approved since its message was written, perhaps with an edit. That approval wakes the delivery.
  if (action.version !== version) return false;

  const evidence = action.evidence as unknown as Evidence;
  const refusal = evidence.tool && (await refusalNow(change, action.employeeId, evidence.tool));
  if (refusal) {
    await voidActions(change, { id: actionId }, refusal);
    return false;
  }

  const standing = await loadStanding(change, action.employeeId);
  const verdict = gate({ ...action, ...kindOf(action.type, evidence) }, standing);
  const where = { id: actionId };
  const last = action.verdicts.at(-1) as { when: string; outcome: string };
  if (last.when !== 'before_sending' || last.outcome !== verdict.outcome)
    await db.action.update({ where, data: { verdicts: { push: dated(verdict, 'before_sending') } } });

  if (mayGo(verdict.outcome, action.status === 'approved')) return true;
  if (verdict.outcome === 'hold') {
    const [approver] = await peopleWho(change, 'actions.approve', action.teamId);
    const timers = holdTimers(standing.employee.config.autonomy.approvals);
    await db.action.update({
      where,
      data: { status: 'held', version: { increment: 1 }, approverId: approver?.id, ...timers },
    });
    await holdDeliveries(change, actionId);
    audit({
      action: 'action.held',
      ...aboutAction(action),
      before: { status: action.status },
      after: { status: 'held', reasons: verdict.reasons },
    });
  } else if (verdict.outcome !== 'halt') {
    await voidActions(change, where, verdict.reasons.join(' '));
  }
  return false;
}

export type Claim = { claimed: Outgoing } | { claimed: null; breakerWaitMs: number };

/** Takes the lease and records `sending`, in the transaction that checks the gate and the breaker. */
export function claimDelivery(scope: Scope, delivery: Outgoing, leaseMs: number): Promise<Claim> {
  return inChange(scope, async (change) => {
    if (delivery.action && !(await stillAuthorized(change, delivery.action)))
      return { claimed: null, breakerWaitMs: 0 };
    if (delivery.webhook && !(await isOpen(change, delivery.webhook))) return { claimed: null, breakerWaitMs: 0 };
    const waitMs = await breakerWaitMs(change, delivery, (await getOrganization(change)).settings.delivery);
    if (waitMs > 0) return { claimed: null, breakerWaitMs: waitMs };

    const lease = {
      status: 'sending',
      attempts: delivery.attempts + 1,
      dueAt: new Date(Date.now() + leaseMs),
    } as const;
    return (await moveDelivery(change, delivery, lease))
      ? { claimed: await getDelivery(change, delivery.id) }
      : { claimed: null, breakerWaitMs: 0 };
  });
}
