import { TASK_REF } from '../board/cards.js';
import type { Action, Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

const DETAILS = {
  employee: { select: { id: true, name: true } },
  subject: { select: { name: true } },
  task: { select: TASK_REF },
  revision: { select: { runId: true, number: true } },
  deliveries: { orderBy: { id: 'asc' } },
} satisfies Prisma.ActionInclude;

export type DetailedAction = Prisma.ActionGetPayload<{ include: typeof DETAILS }>;
export type DetailedDelivery = Prisma.DeliveryGetPayload<{
  include: { alert: true; action: { select: { draft: true; edit: true } } };
}>;

export function getAction({ db, organizationId }: Reader, id: string): Promise<Action> {
  return db.action.findUniqueOrThrow({ where: { id, organizationId } });
}

/** The newest first. */
export function listActions(
  { db, organizationId }: Reader,
  where: Prisma.ActionWhereInput,
  take?: number,
): Promise<DetailedAction[]> {
  return db.action.findMany({ where: { ...where, organizationId }, include: DETAILS, orderBy: { id: 'desc' }, take });
}

/** The newest first. */
export function listDeliveries(
  { db, organizationId }: Reader,
  where: Prisma.DeliveryWhereInput,
  take?: number,
): Promise<DetailedDelivery[]> {
  return db.delivery.findMany({
    where: { ...where, organizationId },
    include: { alert: true, action: { select: { draft: true, edit: true } } },
    orderBy: { id: 'desc' },
    take,
  });
}

/** The team that a row belongs to, or else its organization. Null if the organization has no such row. */
export async function scopeOfRow(
  { db, organizationId }: Reader,
  table: 'action' | 'delivery' | 'alert',
  id: string,
): Promise<{ scopeId: string } | null> {
  const query = { where: { id, organizationId }, select: { teamId: true } } as const;
  const row = await (table === 'action'
    ? db.action.findUnique(query)
    : table === 'alert'
      ? db.alert.findUnique(query)
      : db.delivery.findUnique(query));
  return row && { scopeId: row.teamId ?? organizationId };
}
