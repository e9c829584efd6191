import { MOST_BODY_READ, meansTheSame, similarTo, type Topic, weighTerms } from '../../domain/memory/similar.js';
import { fuse } from '../../domain/search/fuse.js';
import { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';
import type { Understand } from '../search/meaning.js';
import { nearest } from '../search/nearest.js';
import { REMEMBERED_TASKS } from './remembered.js';

const MOST_CANDIDATES = 60;
const MOST_BY_MEANING = 10;

/** Gives the vector of what the run is about. It is called only if there is something to search. */
export type Meant = () => ReturnType<Understand>;

interface SimilarTask {
  id: string;
  /** Alike enough for its work to be an example. */
  isClose: boolean;
}

/** The index finds candidates, and the rules judge them. */
async function byWords({ db, organizationId }: Reader, teamId: string, topic: Topic): Promise<SimilarTask[]> {
  const weights = weighTerms(topic);
  if (weights.size === 0) return [];
  const rows = await db.$queryRaw<(Topic & { id: string; tasks: number; counts: Record<string, number> })[]>`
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

async function byMeaning(reader: Reader, teamId: string, meant: Meant): Promise<SimilarTask[]> {
  const { db, organizationId } = reader;
  const any = await db.lesson.count({ where: { organizationId, teamId, forgottenAt: null }, take: 1 });
  const meaning = any > 0 && (await meant());
  const space = meaning && (await db.embeddingSpace.findUnique({ where: { id: meaning.spaceId } }));
  if (!meaning || !space) return [];
  const unrelated = space.probe.reduce((sum, value, at) => sum + value * (meaning.vector[at] ?? 0), 0);
  const among = Prisma.sql`SELECT hash FROM (${REMEMBERED_TASKS}) tasks WHERE "teamId" = ${teamId}::uuid`;
  return (await nearest(reader, { teamId, meaning, among, take: MOST_BY_MEANING }))
    .filter(({ similarity }) => meansTheSame(similarity, unrelated))
    .map(({ hash }) => ({ id: hash.split('/')[1] as string, isClose: true }));
}

/** Among all of a team's tasks that have a lesson, however old: by their words, and by meaning where a model embeds. */
export async function findSimilarTasks(
  reader: Reader,
  teamId: string,
  topic: Topic,
  meant: Meant,
): Promise<SimilarTask[]> {
  const lists = await Promise.all([byMeaning(reader, teamId, meant), byWords(reader, teamId, topic)]);
  return fuse(lists, ({ id }) => id);
}
