import type { Work } from '../../domain/work.js';
import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** Keeps a workflow's history small. The sweep takes up the rest. */
const MOST_AT_ONCE = 500;

/** The holds and deliveries that are due, of the actions that `about` picks, of any alert, and of any event if `events`. */
export async function findDueWork(
  { db, organizationId }: Reader,
  about: Prisma.ActionWhereInput = {},
  events = true,
): Promise<Work> {
  const due = { lte: new Date() };
  const page = { select: { id: true }, orderBy: { id: 'asc' }, take: MOST_AT_ONCE } as const;
  const live = { ...about, employee: { organization: { haltedAt: null } } };
  // Each held action can have a card in Slack, so those go with their action, and wait out the kill switch as it does.
  const alerts: Prisma.AlertWhereInput[] = [
    { kind: { notIn: ['approval_card', 'card_update'] } },
    { kind: 'approval_card', action: live },
    { kind: 'card_update', OR: [{ actionId: null }, { action: { organizationId, ...about } }] },
  ];
  const told = events ? [{ webhook: { paused: false, organization: { haltedAt: null } } }] : [];
  const [holds, deliveries] = await Promise.all([
    db.action.findMany({ where: { ...about, organizationId, wakeAt: due }, ...page }),
    db.delivery.findMany({
      where: {
        organizationId,
        dueAt: due,
        NOT: { after: { status: { in: ['pending', 'sending'] } } },
        OR: [{ status: 'sending' }, { status: 'pending', OR: [{ alert: { OR: alerts } }, { action: live }, ...told] }],
      },
      ...page,
    }),
  ]);
  return { organizationId, holds: holds.map(({ id }) => id), deliveries: deliveries.map(({ id }) => id) };
}

/** A run's deliveries that are in flight, or have not been tried yet. */
export function countUntried({ db, organizationId }: Reader, revisionId: string): Promise<number> {
  const OR: Prisma.DeliveryWhereInput[] = [{ status: 'sending' }, { status: 'pending', attempts: 0 }];
  return db.delivery.count({ where: { organizationId, action: { revisionId }, OR } });
}
