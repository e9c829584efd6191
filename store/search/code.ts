import { chooseChunks } from '../../domain/search/choose.js';
import type { CodeHit } from '../../domain/search/citation.js';
import { Prisma } from '../generated/client.js';
import { listRepositories } from '../repositories/repositories.js';
import type { Reader } from '../scope.js';
import { rankByMeaning } from './code-by-meaning.js';
import { rankByWords } from './code-by-words.js';
import type { Understand } from './meaning.js';

export interface CodeSearch {
  teamId: string;
  /** With it, only the repositories that this seat may read. */
  seatId?: string;
  repositoryId?: string | undefined;
  text: string;
  take: number;
  perFile?: number;
}

const HIT = Prisma.sql`chunk."repositoryId", repository.name AS repository, path, chunk."firstLine", "lastLine", text,
    head AS commit
  FROM "CodeChunk" chunk JOIN "CodeFile" file ON file.id = chunk."fileId"
    JOIN "Repository" repository ON repository.id = chunk."repositoryId"
    JOIN "RepositoryIndex" state ON state."repositoryId" = repository.id`;

/** The best chunks of a team's repositories, by their words and, where a model embeds, by their meaning. */
export async function searchCode(reader: Reader, search: CodeSearch, understand: Understand): Promise<CodeHit[]> {
  const { teamId, seatId, repositoryId, text, take, perFile = 1 } = search;
  const where = { teamId, id: repositoryId, files: { some: {} }, ...(seatId && { readers: { some: { seatId } } }) };
  const ids = (await listRepositories(reader, where)).map(({ id }) => id);
  if (ids.length === 0) return [];
  const [byWords, byMeaning] = await Promise.all([
    rankByWords(reader, ids, text),
    understand(text).then((meaning) => (meaning ? rankByMeaning(reader, teamId, ids, meaning) : [])),
  ]);
  const chosen = chooseChunks([byWords, byMeaning], text, perFile).slice(0, take);
  return reader.db.$queryRaw`
    SELECT ${HIT} JOIN unnest(
      ${chosen.map(({ fileId }) => fileId)}::uuid[], ${chosen.map(({ firstLine }) => firstLine)}::int[]
    ) WITH ORDINALITY AS chosen(id, line, place) ON chosen.id = chunk."fileId" AND chosen.line = chunk."firstLine"
    ORDER BY place`;
}

/** A file's chunks in order, from the one that has or follows a line. */
export function readCode(
  { db, organizationId }: Reader,
  { repositoryId, path }: Pick<CodeHit, 'repositoryId' | 'path'>,
  line: number,
  take: number,
): Promise<CodeHit[]> {
  return db.$queryRaw`
    SELECT ${HIT}
    WHERE file."organizationId" = ${organizationId}::uuid AND file."repositoryId" = ${repositoryId}::uuid
      AND path = ${path} AND "lastLine" >= ${line}
    ORDER BY "firstLine" LIMIT ${take}`;
}

/** Less those of files that have since been ignored, or found to hold a secret. */
export async function stillAdmitted({ db, organizationId }: Reader, hits: CodeHit[]): Promise<CodeHit[]> {
  const files = hits.map(({ repositoryId, path }) => ({ repositoryId, path }));
  const barred = await db.codeFile.findMany({
    where: { organizationId, leftOut: { in: ['ignored', 'secret'] }, OR: files },
  });
  return hits.filter(
    (hit) => !barred.some(({ repositoryId, path }) => repositoryId === hit.repositoryId && path === hit.path),
  );
}
