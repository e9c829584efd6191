import { type Entry, type Struck, topicOf } from '../../domain/memory/consolidate.js';
import { type InsightKind, STRUCK } from '../../domain/memory/memory.js';
import { hashOf } from '../blobs.js';
import { type Revision, writeRevision } from '../runs/revisions.js';
import type { Reader, Scope } from '../scope.js';
import { identifySubjects } from '../subjects.js';
import { aimOf, type EntryRow, WITH_INSIGHT, WITH_SUBJECT } from './rows.js';

export async function listStruck({ db, organizationId }: Reader, employeeId: string): Promise<Struck[]> {
  const rows = await db.insight.findMany({
    where: { organizationId, employeeId, status: { in: STRUCK } },
    include: WITH_SUBJECT,
  });
  return rows.map((row) => ({ ...aimOf(row), kind: row.kind as InsightKind, decidedOn: row.decidedOn as string }));
}

/**
 * Replaces the revision's entries, so that a retried step leaves one set. It changes no insight that is there, so
 * nothing of it is seen unless the revision goes on to complete.
 */
export async function saveEntries(scope: Scope, { id: revisionId, run }: Revision, entries: Entry[]): Promise<void> {
  const { organizationId } = scope;
  const { employeeId } = run;
  const keyOf = ({ insight }: Entry): string =>
    hashOf(JSON.stringify([topicOf(insight), run.date, insight.claim, insight.status]));
  const added = entries.filter(({ insight }) => !insight.id);
  const subjectIdOf = await identifySubjects(
    scope,
    added.map(({ insight }) => insight),
  );
  const insights = added.map((entry) => {
    const { kind, rule, kpi, status } = entry.insight;
    return {
      organizationId,
      employeeId,
      key: keyOf(entry),
      kind,
      rule,
      kpi,
      status,
      subjectId: subjectIdOf(entry.insight),
    };
  });
  // Sorted, so that two runs of one day lock them in the same order.
  insights.sort((a, b) => (a.key < b.key ? -1 : 1));

  await writeRevision(scope, revisionId, {}, async (tx) => {
    await tx.insight.createMany({ data: insights, skipDuplicates: true });
    const stored = await tx.insight.findMany({ where: { employeeId, key: { in: added.map(keyOf) } } });
    const data = entries.map((entry, position) => {
      const { id, source, claim, evidence, cites, since } = entry.insight;
      const insightId = id ?? (stored.find(({ key }) => key === keyOf(entry))?.id as string);
      const words = { claim, evidence, cites, since, sourceId: source?.revisionId ?? revisionId };
      return {
        organizationId,
        revisionId,
        position,
        insightId,
        operation: entry.operation,
        reason: entry.reason,
        ...words,
      };
    });
    await tx.insightEntry.deleteMany({ where: { revisionId } });
    await tx.insightEntry.createMany({ data });
  });
}

/** What a revision did to memory. One that did not complete did nothing. */
export function listEntries({ db, organizationId }: Reader, revisionId: string): Promise<EntryRow[]> {
  return db.insightEntry.findMany({
    where: { organizationId, revisionId, revision: { status: 'completed' } },
    include: WITH_INSIGHT,
    orderBy: { position: 'asc' },
  });
}
