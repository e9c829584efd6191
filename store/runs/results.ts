import type { Analysis } from '../../domain/analysis.js';
import { applyDirectives } from '../../domain/memory/apply.js';
import type { Directive } from '../../domain/memory/memory.js';
import { renamedMemory, withoutBelied } from '../../domain/memory/recall.js';
import type { Aliases } from '../../domain/names.js';
import type { Baseline, Findings, Flag } from '../../domain/results.js';
import { renamed } from '../../domain/scorecard/baseline.js';
import { inBatches } from '../batches.js';
import { getJson } from '../blobs.js';
import { configOf } from '../employees.js';
import { recalledBy } from '../memory/recall.js';
import { displayName, getOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';
import { identifySubjects } from '../subjects.js';
import { listMetrics } from './metrics.js';
import type { RunContext } from './open-revision.js';
import { getRevision, type Revision, writeRevision } from './revisions.js';

export async function listFlags({ db, organizationId }: Reader, revisionId: string): Promise<Flag[]> {
  const rows = await db.flag.findMany({
    where: { organizationId, revisionId },
    include: { subject: true },
    orderBy: { position: 'asc' },
  });
  return rows.map(({ rule, priority, kpi, subject, message, nextStep, isNew, since, snoozed, routes }) => ({
    rule,
    priority,
    kpi,
    subject: subject?.name ?? null,
    subjectKind: subject?.kind ?? null,
    message,
    nextStep,
    isNew,
    since,
    snoozed,
    routes,
  }));
}

export async function saveFlags(scope: Scope, revisionId: string, flags: Flag[]): Promise<void> {
  const idOf = await identifySubjects(scope, flags);
  const data = flags.map(({ subject, subjectKind, ...flag }, position) => ({
    ...flag,
    organizationId: scope.organizationId,
    revisionId,
    position,
    subjectId: idOf({ subject, subjectKind }),
    routes: flag.routes ?? [],
  }));
  await writeRevision(scope, revisionId, {}, async (tx) => {
    await tx.flag.deleteMany({ where: { revisionId } });
    await inBatches(data, (batch) => tx.flag.createMany({ data: batch }));
  });
}

/** `since` holds a date for each of the revision's flags, in their order. */
export function dateFlags(scope: Scope, revisionId: string, since: string[]): Promise<void> {
  return writeRevision(
    scope,
    revisionId,
    {},
    (tx) =>
      tx.$executeRaw`UPDATE "Flag" SET since = (${since}::text[])[position + 1] WHERE "revisionId" = ${revisionId}::uuid`,
  );
}

export function findingsOf({ findings }: Pick<Revision, 'findings'>): Findings | null {
  return findings as Findings | null;
}

/** Those that a revision pinned. */
export async function directivesOf(
  reader: Reader,
  { contextHash }: Pick<Revision, 'contextHash'>,
): Promise<Directive[]> {
  return (await getJson<RunContext>(reader, contextHash)).directives ?? [];
}

export async function loadBaseline(
  reader: Reader,
  { baselineId }: Pick<Revision, 'baselineId'>,
): Promise<Baseline | null> {
  if (!baselineId) return null;
  const [revision, metrics, flags] = await Promise.all([
    getRevision(reader, baselineId),
    listMetrics(reader, baselineId),
    listFlags(reader, baselineId),
  ]);
  const directives = await directivesOf(reader, revision);
  return { date: revision.run.date, metrics, flags, findings: findingsOf(revision) as Findings, directives };
}

/** What the revision itself worked out, without the earlier day and the insights that it was given. */
export async function loadDay(
  reader: Reader,
  revision: Revision,
): Promise<Omit<Analysis, 'baseline'> & { aliases: Aliases }> {
  const [organization, usual, metrics, flags, { aliases, directives = [] }] = await Promise.all([
    getOrganization(reader),
    configOf(reader, revision.employeeVersionId),
    listMetrics(reader, revision.id),
    listFlags(reader, revision.id),
    getJson<RunContext>(reader, revision.contextHash),
  ]);
  const findings = findingsOf(revision) as Findings;
  return {
    organization: displayName(organization, findings),
    date: revision.run.date,
    config: applyDirectives(usual, directives),
    metrics,
    flags,
    findings,
    aliases,
    missedDates: revision.missedDates,
    memory: renamedMemory({ directives, insights: [] }, metrics, aliases),
  };
}

/** As much as the revision has worked out. It must have computed its KPIs. */
export async function loadAnalysis(reader: Reader, revision: Revision): Promise<Analysis> {
  const [{ aliases, ...day }, baseline, recalled] = await Promise.all([
    loadDay(reader, revision),
    loadBaseline(reader, revision),
    recalledBy(reader, revision.id),
  ]);
  const { insights } = renamedMemory({ directives: [], insights: recalled }, day.metrics, aliases);
  return {
    ...day,
    baseline: baseline && renamed(baseline, day.metrics, aliases),
    memory: withoutBelied({ ...day.memory, insights }, day),
  };
}
