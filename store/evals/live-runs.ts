import type { IsoDate } from '../../domain/calendar.js';
import type { LiveRun } from '../../domain/evals/quality.js';
import { HALTED } from '../actions/safety.js';
import { TRACE_ENTRY } from '../conversations/entries.js';
import { Prisma } from '../generated/client.js';
import { SPEND } from '../models/spend.js';
import type { Reader } from '../scope.js';
import { PAUSED } from '../staff/pause.js';

export const MOST_RUNS = 5000;

/** The trace is JSON as text. Its Unicode escapes are spoilt first: jsonb refuses some, and no id has any. */
const usedSkill = (skillId: string): Prisma.Sql => Prisma.sql`AND EXISTS (
  SELECT FROM "RunEntry" entry WHERE entry."revisionId" = revision.id AND entry.step = ${TRACE_ENTRY}
    AND replace(entry.content, ${'\\u'}, ${'\\/'})::jsonb
      @> ${JSON.stringify({ trace: { skills: [{ id: skillId }] } })}::jsonb)`;

/** Daily runs and work on tasks, the newest first. Chats, backfills and runs that a person stopped are left out. */
export function listLiveRuns(
  { db, organizationId }: Reader,
  { employeeIds, skillId, from }: { employeeIds: string[]; skillId?: string | undefined; from: IsoDate },
): Promise<LiveRun[]> {
  return db.$queryRaw`
    WITH live AS (
      SELECT revision.id, revision.status, revision."createdAt", revision."finishedAt", run.id AS "runId", run.date
      FROM "Run" run JOIN "RunRevision" revision ON revision."runId" = run.id
      WHERE run."organizationId" = ${organizationId}::uuid AND run."employeeId" = ANY(${employeeIds}::uuid[])
        AND run.date >= ${from} AND revision.status IN ('completed', 'blocked', 'failed')
        AND NOT coalesce(revision.problems && ${[HALTED, PAUSED]}::text[], false)
        AND (run.trigger IN ('schedule', 'manual') OR EXISTS (SELECT FROM "TaskRun" WHERE "runId" = run.id))
        ${skillId ? usedSkill(skillId) : Prisma.empty}
      ORDER BY revision.id DESC LIMIT ${MOST_RUNS}
    )
    SELECT live."runId", live.date, live.status::text, spent.tokens, spent.dollars, spent."unpricedTokens",
      (extract(epoch FROM live."finishedAt" - coalesce(
        (SELECT min("startedAt") FROM "RunStep" WHERE "revisionId" = live.id), live."createdAt")) * 1000)::float8 AS ms,
      (SELECT coalesce(json_agg(json_build_object('status', status, 'editDistance', "editDistance",
          'confidence', confidence, 'length',
          coalesce((draft->>'length')::int, length(draft->>'subject') + length(draft->>'body')))), '[]')
        FROM "Action" WHERE "revisionId" = live.id AND type <> 'tool') AS actions
    FROM live, LATERAL (
      SELECT ${SPEND}
      FROM "ModelCall" WHERE "revisionId" = live.id
    ) spent
    ORDER BY live.id DESC`;
}

/** The title of each run's task, where that is on one of the teams' boards. */
export async function tasksOfRuns(
  { db, organizationId }: Reader,
  runIds: string[],
  teamIds: string[],
): Promise<Map<string, string>> {
  const rows = await db.taskRun.findMany({
    where: { organizationId, runId: { in: runIds }, task: { teamId: { in: teamIds } } },
    select: { runId: true, task: { select: { number: true, title: true } } },
  });
  return new Map(rows.map(({ runId, task }) => [runId, `#${task.number} ${task.title}`]));
}
