import { type WorkIds, workIdsOf } from '../../domain/trace.js';
import type { Work } from '../../domain/work.js';
import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** Keeps a workflow's history small. The sweep takes up the rest. */
const MOST_AT_ONCE = 500;

async function originsOf(db: Reader['db'], { holds, deliveries }: Work): Promise<Work['origins']> {
  const rows = await db.$queryRaw<(WorkIds & { id: string })[]>`
    SELECT action.id, action."employeeId", revision."runId"
    FROM "Action" action JOIN "RunRevision" revision ON revision.id = action."revisionId"
    WHERE action.id = ANY(${holds}::uuid[])
    UNION ALL
    SELECT delivery.id, coalesce(action."employeeId", alert."employeeId"), coalesce(revision."runId", alert."runId")
    FROM "Delivery" delivery
    LEFT JOIN "Alert" alert ON alert.id = delivery."alertId"
    LEFT JOIN "Action" action ON action.id = coalesce(delivery."actionId", alert."actionId")
    LEFT JOIN "RunRevision" revision ON revision.id = action."revisionId"
    WHERE delivery.id = ANY(${deliveries}::uuid[])`;
  return Object.fromEntries(rows.map((row) => [row.id, workIdsOf(row)]));
}

/**
 * The events about one action, and any that were made `since` a step began. If each of many steps started all of a
 * backlog, the starts would grow with its square.
 */
export function eventsAround(actionId: string | null | undefined, since?: Date): Prisma.DeliveryWhereInput {
  const own = actionId ? [{ event: { path: ['data', 'actionId'], equals: actionId } }] : [];
  return { OR: since ? [...own, { createdAt: { gte: since } }] : own };
}

/** The holds and deliveries that are due: of the actions that `about` picks, of any alert, and of the `events` picked. */
export async function findDueWork(
  { db, organizationId }: Reader,
  about: Prisma.ActionWhereInput = {},
  events: Prisma.DeliveryWhereInput | false = {},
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
  const find = (where: Prisma.DeliveryWhereInput): Promise<{ id: string }[]> =>
    db.delivery.findMany({ where: { ...where, organizationId, dueAt: due }, ...page });
  const [holds, messages, told] = await Promise.all([
    db.action.findMany({ where: { ...about, organizationId, wakeAt: due }, ...page }),
    find({
      NOT: { after: { status: { in: ['pending', 'sending'] } } },
      OR: [{ status: 'sending' }, { status: 'pending', OR: [{ alert: { OR: alerts } }, { action: live }] }],
    }),
    // A page of their own, so that no answer or brief waits behind a backlog of events.
    events ? find({ ...events, status: 'pending', webhook: { paused: false, organization: { haltedAt: null } } }) : [],
  ]);
  const deliveries = [...messages, ...told];
  const work = { organizationId, holds: holds.map(({ id }) => id), deliveries: deliveries.map(({ id }) => id) };
  return holds.length + deliveries.length > 0 ? { ...work, origins: await originsOf(db, work) } : work;
}

/** A run's deliveries that are in flight, or have not been tried yet. */
export function countUntried({ db, organizationId }: Reader, revisionId: string): Promise<number> {
  const OR: Prisma.DeliveryWhereInput[] = [{ status: 'sending' }, { status: 'pending', attempts: 0 }];
  return db.delivery.count({ where: { organizationId, action: { revisionId }, OR } });
}
