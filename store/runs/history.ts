import type { IsoDate } from '../../domain/calendar.js';
import { nameKey, type SubjectKind } from '../../domain/names.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

export interface HistoryPoint {
  runId: string;
  revision: number;
  date: IsoDate;
  value: number | null;
  status: string | null;
}

export interface HistoryQuery {
  employeeId: string;
  upTo: IsoDate;
  /** How many dates to go back. */
  dates: number;
  key?: string;
  /** Without one, the overall values. */
  subject?: { kind: SubjectKind; name: string } | undefined;
}

/** The subject under all of its names. */
async function idsOf(
  { db, organizationId }: Reader,
  { kind, name }: { kind: SubjectKind; name: string },
): Promise<string[]> {
  const found = await db.subject.findUnique({
    where: { organizationId_kind_key: { organizationId, kind, key: nameKey(name) } },
  });
  if (!found) return [];
  const id = found.aliasOfId ?? found.id;
  return [id, ...(await db.subject.findMany({ where: { aliasOfId: id } })).map((alias) => alias.id)];
}

/** By KPI, oldest first. Each date speaks through its latest revision that got as far as its ratings. */
export async function listHistory(
  reader: Reader,
  { employeeId, upTo, dates, key, subject }: HistoryQuery,
): Promise<Record<string, HistoryPoint[]>> {
  const { db, organizationId } = reader;
  const days = await db.$queryRaw<{ id: string; runId: string; revision: number; date: IsoDate }[]>`
    SELECT DISTINCT ON (run.date) revision.id, run.id AS "runId", revision.number AS revision, run.date
    FROM "Run" run JOIN "RunRevision" revision ON revision."runId" = run.id
    WHERE run."organizationId" = ${organizationId}::uuid AND run."employeeId" = ${employeeId}::uuid AND run.date <= ${upTo}
      AND run.kind = 'analysis' AND revision.status IN ('completed', 'unchanged', 'blocked')
    ORDER BY run.date DESC, revision.id DESC LIMIT ${dates}`;
  const ofSubject = subject
    ? Prisma.sql`"subjectId" = ANY(${await idsOf(reader, subject)}::uuid[])`
    : Prisma.sql`"subjectId" IS NULL`;
  const series = await db.$queryRaw<
    { key: string; points: [id: string, value: number | null, status: string | null][] }[]
  >`
    SELECT key, json_agg(json_build_array("revisionId", value, status) ORDER BY place DESC, position) AS points
    FROM unnest(${days.map(({ id }) => id)}::uuid[]) WITH ORDINALITY day("revisionId", place) JOIN "Metric" USING ("revisionId")
    WHERE ${ofSubject} AND ${key === undefined ? Prisma.sql`true` : Prisma.sql`key = ${key}`} GROUP BY key ORDER BY min(position)`;

  const dayOf = new Map(days.map((day) => [day.id, day]));
  const pointOf = ([id, value, status]: (typeof series)[number]['points'][number]): HistoryPoint => {
    const { runId, revision, date } = dayOf.get(id) as (typeof days)[number];
    return { runId, revision, date, value, status };
  };
  return Object.fromEntries(series.map(({ key, points }) => [key, points.map(pointOf)]));
}
