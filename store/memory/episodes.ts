import { capLines } from '../../domain/agent/transcript.js';
import { MOST_BODY_READ, similarTo, type Topic, weighTerms } from '../../domain/memory/similar.js';
import { partsOfLesson } from '../../domain/teamwork/lesson.js';
import type { Example, Lesson } from '../../domain/teamwork/situation.js';
import type { StoredLesson } from '../board/lessons.js';
import type { Reader } from '../scope.js';

const MOST_CANDIDATES = 60;
const MOST_EXAMPLE_CHARACTERS = 1800;

export interface PastTask extends Topic {
  id: string;
}

/** Among all of a team's tasks that have a lesson, however old. The index finds candidates, and the rules judge them. */
export async function findSimilarTasks(
  { db, organizationId }: Reader,
  teamId: string,
  topic: Topic,
): Promise<PastTask[]> {
  const weights = weighTerms(topic);
  if (weights.size === 0) return [];
  const rows = await db.$queryRaw<(PastTask & { tasks: number; counts: Record<string, number> })[]>`
    WITH remembered AS MATERIALIZED (
      SELECT DISTINCT "taskId" AS id FROM "Lesson"
      WHERE "teamId" = ${teamId}::uuid AND "organizationId" = ${organizationId}::uuid AND "forgottenAt" IS NULL
    ), wanted AS MATERIALIZED (
      SELECT term, weight, to_tsquery('simple', term || ':*') AS query
      FROM unnest(${[...weights.keys()]}::text[], ${[...weights.values()]}::int[]) AS terms (term, weight)
    ), hits AS (
      SELECT task.id, term, weight, count(*) OVER (PARTITION BY term) AS count
      FROM wanted JOIN "Task" task ON task.search @@ query JOIN remembered USING (id)
    ), total AS (SELECT count(*)::int AS tasks FROM remembered), best AS (
      SELECT id FROM hits, total GROUP BY id
      ORDER BY sum(weight * ln((tasks + 1.0) / count)) DESC, id DESC LIMIT ${MOST_CANDIDATES}
    )
    SELECT id, title, left(body, ${MOST_BODY_READ}) AS body, tasks,
      (SELECT jsonb_object_agg(term, count) FROM (SELECT DISTINCT term, count FROM hits) terms) AS counts
    FROM best JOIN "Task" USING (id), total ORDER BY id DESC`;
  const { tasks = 0, counts = {} } = rows[0] ?? {};
  return similarTo(topic, rows, { tasks, byTerm: new Map(Object.entries(counts)) });
}

export function lessonOf({ id, taskId, kind, text, action, task }: StoredLesson): Lesson {
  return { id, taskId, kind, text, actionType: action.type, isForeign: !task.authorId };
}

/** Its opening lines. The whole of a spec would take the room of everything else. */
export function exampleOf({ id, taskId, text, output }: StoredLesson): Example {
  const lines = output.split('\n').filter((line) => line.trim());
  const { dropped } = capLines(lines.join('\n'), MOST_EXAMPLE_CHARACTERS);
  const opening = capLines(lines.slice(0, Math.max(1, lines.length - dropped)).join('\n'), MOST_EXAMPLE_CHARACTERS);
  return { id, taskId, text: `${partsOfLesson(text).headline}\n${opening.text}` };
}
