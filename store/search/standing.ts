import type { LeftOut } from '../../domain/search/left-out.js';
import type { Settings } from '../../settings.js';
import type { Repository } from '../generated/client.js';
import { findEmbedder } from '../models/routes.js';
import type { Reader } from '../scope.js';
import { findIndex } from './code-files.js';
import { findSpace } from './spaces.js';

const MOST_NAMED = 20;

export interface Standing {
  status: 'indexing' | 'ready' | 'failed';
  problem: string | null;
  commit: string | null;
  indexedAt: Date | null;
  filesRead: number;
  filesRemoved: number;
  files: number;
  chunks: number;
  embedded: number | null;
  refused: number;
  leftOut: { reason: LeftOut; count: number; paths: string[] }[];
  readers: { id: string; name: string }[];
}

/** What is in a repository's index, what is not, and who may read it. */
export async function describeIndex(reader: Reader, settings: Settings, { id, teamId }: Repository): Promise<Standing> {
  const { db, organizationId } = reader;
  const route = await findEmbedder(reader, settings);
  const spaceId = (route && (await findSpace(reader, route))?.id) ?? null;
  const index = await findIndex(reader, id);
  const [files, [counts], leftOut, readers] = await Promise.all([
    db.codeFile.count({ where: { repositoryId: id, leftOut: null } }),
    db.$queryRaw<[{ chunks: number; embedded: number; refused: number }]>`
      SELECT count(*)::int AS chunks, count(*) FILTER (WHERE vector <> '{}')::int AS embedded,
        count(*) FILTER (WHERE vector = '{}')::int AS refused FROM "CodeChunk" chunk
        LEFT JOIN "Embedding" known ON "teamId" = ${teamId}::uuid AND "spaceId" = ${spaceId}::uuid AND known.hash = chunk.hash
      WHERE "repositoryId" = ${id}::uuid`,
    db.$queryRaw<Standing['leftOut']>`
      SELECT "leftOut" AS reason, count(*)::int AS count, (array_agg(path ORDER BY path))[:${MOST_NAMED}] AS paths
      FROM "CodeFile" WHERE "repositoryId" = ${id}::uuid AND "leftOut" IS NOT NULL GROUP BY 1 ORDER BY 1`,
    db.employee.findMany({
      where: { organizationId, leftAt: null, seat: { teamId, repositories: { some: { repositoryId: id } } } },
      select: { id: true, name: true },
      orderBy: { name: 'asc' },
    }),
  ]);
  const { problem = null, head = null, indexedAt = null, changed = 0, removed = 0 } = index ?? {};
  return {
    ...{ problem, indexedAt, commit: head || null, filesRead: changed, filesRemoved: removed },
    ...{ files, ...counts, embedded: route ? counts.embedded : null, leftOut, readers },
    status: problem ? 'failed' : head === null ? 'indexing' : 'ready',
  };
}
