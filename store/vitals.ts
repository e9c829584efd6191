import { DAY_MS } from '../domain/calendar.js';
import type { Database } from './database.js';
import { type DeliveryStatus, RunStatus } from './generated/enums.js';
import { listLateEmployees } from './runs/owed-output.js';

/** Those that something or somebody has yet to deal with. Only they are counted whatever their age. */
const UNSETTLED: DeliveryStatus[] = ['held', 'pending', 'sending', 'unknown', 'dead'];

export interface Vitals {
  /** Opened in the last day. */
  runs: { kind: string; status: string; count: number }[];
  deliveries: { channel: string; status: string; count: number }[];
  alerts: { kind: string; count: number }[];
  approvals: { count: number; oldestAt: Date | null };
  lateEmployees: number;
  haltedOrganizations: number;
  sweptAt: Date | null;
}

/** How the whole deployment stands, in counts alone. */
export async function readVitals(db: Database): Promise<Vitals> {
  const since = new Date(Date.now() - DAY_MS);
  const [runs, deliveries, alerts, held, late, haltedOrganizations, deployment] = await Promise.all([
    // Naming every status lets it use their index.
    db.$queryRaw<Vitals['runs']>`
      SELECT run.kind::text, revision.status::text, count(*)::int
      FROM "RunRevision" revision JOIN "Run" run ON run.id = revision."runId"
      WHERE revision.status = ANY(${Object.values(RunStatus)}::"RunStatus"[]) AND revision."createdAt" >= ${since}
      GROUP BY 1, 2`,
    db.delivery.groupBy({
      by: ['channel', 'status'],
      where: { OR: [{ status: { in: UNSETTLED } }, { createdAt: { gte: since } }] },
      _count: true,
    }),
    db.alert.groupBy({ by: ['kind'], where: { resolvedAt: null }, _count: true }),
    db.action.aggregate({ where: { status: 'held' }, _count: true, _min: { createdAt: true } }),
    listLateEmployees(db),
    db.organization.count({ where: { haltedAt: { not: null } } }),
    db.deployment.findFirst(),
  ]);
  return {
    runs,
    deliveries: deliveries.map(({ _count: count, ...labels }) => ({ ...labels, count })),
    alerts: alerts.map(({ _count: count, kind }) => ({ kind, count })),
    approvals: { count: held._count, oldestAt: held._min.createdAt },
    lateEmployees: late.length,
    haltedOrganizations,
    sweptAt: deployment?.sweptAt ?? null,
  };
}
