import { describeType } from '../../domain/actions/catalogue.js';
import type { Verdict } from '../../domain/actions/gate.js';
import { millisecondsOf } from '../../domain/duration.js';
import type { Autonomy } from '../../domain/employee/autonomy.js';
import type { AuditEntry, Change } from '../audit/change.js';
import { inBatches } from '../batches.js';
import { type Action, type Delivery, Prisma } from '../generated/client.js';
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

/** Lets actions' deliveries go. The dashboard has no provider to wait for. */
export async function releaseDeliveries({ db }: Change, ...actionIds: string[]): Promise<void> {
  if (actionIds.length === 0) return;
  const [now, held] = [new Date(), { actionId: { in: actionIds }, status: 'held' } as const];
  await db.delivery.updateMany({ where: { ...held, channel: 'dashboard' }, data: { status: 'sent', sentAt: now } });
  await db.delivery.updateMany({ where: held, data: { status: 'pending', dueAt: now } });
}

/** Why each action ends, by its id. */
export type Reasons = Map<string, string>;

function withReasons(actions: { id: string }[], reasons: Reasons): Prisma.Sql {
  const [ids, texts] = [actions.map(({ id }) => id), actions.map(({ id }) => reasons.get(id))];
  return Prisma.sql`unnest(${ids}::uuid[], ${texts}::text[]) AS given(id, reason)`;
}

async function cancelEach({ db }: Change, actions: { id: string }[], reasons: Reasons): Promise<void> {
  await db.$executeRaw`
    UPDATE "Delivery" SET status = 'cancelled', reason = given.reason FROM ${withReasons(actions, reasons)}
    WHERE "actionId" = given.id AND status IN ('held', 'pending', 'dead', 'not_sent')`;
}

export function cancelDeliveries(change: Change, id: string, reason: string): Promise<void> {
  return cancelEach(change, [{ id }], new Map([[id, reason]]));
}

/** The dashboard counts only where nothing else was still to go. */
function mayHaveArrived(deliveries: Pick<Delivery, 'channel' | 'status'>[]): boolean {
  const waiting = deliveries.some(({ status }) => ['held', 'pending', 'dead'].includes(status));
  return deliveries.some(
    ({ channel, status }) => ['sending', 'sent', 'unknown'].includes(status) && !(channel === 'dashboard' && waiting),
  );
}

const UNENDED = { in: ['held', 'granted', 'approved'] } satisfies Prisma.EnumActionStatusFilter;

async function voidBatch(change: Change, ids: string[], reasons: Reasons): Promise<void> {
  const { db, organizationId, audit } = change;
  // A send claims its delivery under this lock too, so it is either seen below or finds the action void.
  await db.$queryRaw`SELECT 1 FROM "Action" WHERE id = ANY(${ids}::uuid[]) ORDER BY id FOR NO KEY UPDATE`;
  const deliveries = { select: { channel: true, status: true } };
  const actions = await db.action.findMany({
    where: { id: { in: ids }, organizationId, status: UNENDED },
    select: { id: true, type: true, date: true, teamId: true, status: true, deliveries },
    orderBy: { id: 'asc' },
  });
  await cancelEach(change, actions, reasons);

  const ended = actions.filter((action) => action.status === 'held' || !mayHaveArrived(action.deliveries));
  await db.$executeRaw`
    UPDATE "Action" action SET status = 'void', note = given.reason, version = version + 1,
      "wakeAt" = CASE status WHEN 'held' THEN ${new Date().toISOString()}::timestamptz ELSE "wakeAt" END
    FROM ${withReasons(ended, reasons)} WHERE action.id = given.id`;
  for (const action of ended)
    audit({
      action: 'action.voided',
      ...aboutAction(action),
      before: { status: action.status },
      after: { status: 'void', reason: reasons.get(action.id) },
    });
  await refreshCards(change, ...ended.map(({ id }) => id));
}

/** Ends those actions that have not been carried out. One that has been, or may have been, stays as it is. */
export async function voidEach(change: Change, reasons: Reasons): Promise<void> {
  await inBatches([...reasons.keys()].sort(), (ids) => voidBatch(change, ids, reasons));
}

/** The same for all that `where` picks, with one reason. */
export async function voidActions(change: Change, where: Prisma.ActionWhereInput, reason: string): Promise<void> {
  const { db, organizationId } = change;
  const picked = await db.action.findMany({
    where: { ...where, organizationId, status: UNENDED },
    select: { id: true },
  });
  await voidEach(change, new Map(picked.map(({ id }) => [id, reason])));
}
