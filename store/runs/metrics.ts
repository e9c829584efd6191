import type { Findings, Metric } from '../../domain/results.js';
import type { Prisma } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { identifySubjects } from '../subjects.js';
import { writeRevision } from './revisions.js';

// A run has thousands of metrics, so they travel as one JSON value. Row by row, Prisma takes longer than computing them.

export async function listMetrics({ db, organizationId }: Reader, revisionId: string): Promise<Metric[]> {
  const [row] = await db.$queryRaw<{ metrics: string | null }[]>`
    SELECT json_agg(metric)::text AS metrics FROM (
      SELECT metric.key, subject.name AS subject, subject.kind AS "subjectKind", trim_scale(value) AS value, unit,
        status, trim_scale(previous) AS previous, "previousStatus", detail
      FROM "Metric" metric LEFT JOIN "Subject" subject ON subject.id = metric."subjectId"
      WHERE metric."organizationId" = ${organizationId}::uuid AND "revisionId" = ${revisionId}::uuid ORDER BY position
    ) metric`;
  return JSON.parse(row?.metrics ?? '[]');
}

/** Replaces the revision's metrics, so that a retried step leaves one set. */
export async function saveMetrics(
  scope: Scope,
  revisionId: string,
  metrics: Metric[],
  computed: { findings: Findings; evidenceHash?: string },
): Promise<void> {
  const idOf = await identifySubjects(scope, metrics);
  const rows = JSON.stringify(metrics.map((metric, position) => ({ ...metric, position, subjectId: idOf(metric) })));
  const findings = computed.findings as unknown as Prisma.InputJsonObject;
  await writeRevision(scope, revisionId, { ...computed, findings }, async (tx) => {
    await tx.metric.deleteMany({ where: { revisionId } });
    await tx.$executeRaw`
      INSERT INTO "Metric" (id, "organizationId", "revisionId", position, key, "subjectId", value, unit, detail)
      SELECT gen_random_uuid(), ${scope.organizationId}::uuid, ${revisionId}::uuid, position, key, "subjectId", value, unit, detail
      FROM json_populate_recordset(NULL::"Metric", ${rows}::json)`;
  });
}

/** `rated` is in the order of `listMetrics`. */
export function saveRatings(scope: Scope, revisionId: string, rated: Metric[]): Promise<void> {
  const rows = JSON.stringify(
    rated.map(({ status, previous, previousStatus }, position) => ({ position, status, previous, previousStatus })),
  );
  return writeRevision(
    scope,
    revisionId,
    {},
    (tx) => tx.$executeRaw`
      UPDATE "Metric" metric SET status = rated.status, previous = rated.previous, "previousStatus" = rated."previousStatus"
      FROM json_populate_recordset(NULL::"Metric", ${rows}::json) rated
      WHERE metric."revisionId" = ${revisionId}::uuid AND metric.position = rated.position`,
  );
}
