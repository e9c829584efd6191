import type { Fault } from '../../domain/errors.js';
import type { Chunk } from '../../domain/search/chunk.js';
import { isTest, weighWords } from '../../domain/search/code-words.js';
import type { LeftOut } from '../../domain/search/left-out.js';
import { change } from '../audit/change.js';
import { hashOf } from '../blobs.js';
import type { CodeFile, Repository, RepositoryIndex } from '../generated/client.js';
import { listRepositories } from '../repositories/repositories.js';
import type { Reader, Scope } from '../scope.js';

/** A branch that is over a limit is found to be so only once it has been fetched, up to 200 MB of it. */
const REST_MS = 3_600_000;

export interface ReadFile {
  path: string;
  /** Empty for a file that was left out unread. */
  object: string;
  leftOut: LeftOut | null;
  chunks: Chunk[];
}

export function findIndex({ db, organizationId }: Reader, repositoryId: string): Promise<RepositoryIndex | null> {
  return db.repositoryIndex.findUnique({ where: { repositoryId, organizationId } });
}

export async function noteProblem(
  { db }: Reader,
  { id, organizationId }: Repository,
  fault: Fault | null,
): Promise<void> {
  const where = { repositoryId: id };
  const restsUntil = fault?.kind === 'conflict' ? new Date(Date.now() + REST_MS) : null;
  const noted = { problem: fault?.message ?? null, restsUntil };
  await db.repositoryIndex.upsert({ where, create: { ...where, organizationId, rules: 0, ...noted }, update: noted });
}

export function listPolled(reader: Reader): Promise<Repository[]> {
  const isRested = { OR: [{ restsUntil: null }, { restsUntil: { lte: new Date() } }] };
  return listRepositories(reader, { OR: [{ index: null }, { index: isRested }] });
}

/** Marks the index as between commits, and gives the files that it has. Under other rules, none counts as read. */
export function beginPass(
  { db: database }: Scope,
  { id: repositoryId, organizationId }: Repository,
  rules: number,
): Promise<Pick<CodeFile, 'path' | 'object' | 'leftOut'>[]> {
  return database.$transaction(async (db) => {
    const where = { repositoryId, organizationId };
    const last = await db.repositoryIndex.upsert({
      where,
      create: { ...where, rules },
      update: { problem: null, restsUntil: null },
    });
    if (last.rules !== rules) await db.codeFile.updateMany({ where, data: { object: '', leftOut: null } });
    // A pass that was cut off goes on with its counts.
    await db.repositoryIndex.update({
      where,
      data: { head: null, rules, ...(last.head && { changed: 0, removed: 0 }) },
    });
    return db.codeFile.findMany({ where, select: { path: true, object: true, leftOut: true } });
  });
}

/** A file and its chunks commit together, so a pass that is cut off does only the rest when it begins again. */
export function replaceFiles(
  scope: Scope,
  repositoryId: string,
  files: ReadFile[],
  gone: string[] = [],
): Promise<void> {
  const where = { repositoryId, organizationId: scope.organizationId };
  const rows = files.flatMap(({ path, chunks }) =>
    chunks.map((chunk) => ({
      ...chunk,
      ...weighWords(path, chunk.text),
      path,
      hash: hashOf(`${path}\n${chunk.text}`),
    })),
  );
  return scope.db.$transaction(async (db) => {
    const changed = { increment: files.filter(({ object }) => object).length };
    // First, for its lock: an attempt that has been given up for lost may still be writing.
    await db.repositoryIndex.update({ where, data: { head: null, changed, removed: { increment: gone.length } } });
    await db.codeFile.deleteMany({ where: { ...where, path: { in: [...gone, ...files.map(({ path }) => path)] } } });
    await db.codeFile.createMany({
      data: files.map(({ path, object, leftOut }) => ({ ...where, path, object, leftOut, isTest: isTest(path) })),
    });
    await db.$executeRaw`
      INSERT INTO "CodeChunk" ("fileId", "repositoryId", "firstLine", "lastLine", text, hash, search)
      SELECT file.id, file."repositoryId", "firstLine", "lastLine", text, hash,
        setweight(to_tsvector('english', names), 'A') || setweight(to_tsvector('english', comments), 'B') ||
        setweight(to_tsvector('english', body), 'C') || to_tsvector('english', imports)
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS given(
        path text, "firstLine" int, "lastLine" int, text text, hash text, names text, comments text, body text, imports text
      ) JOIN "CodeFile" file ON file."repositoryId" = ${repositoryId}::uuid AND file.path = given.path`;
  });
}

export function endPass(scope: Scope, { id, name, teamId }: Repository, head: string): Promise<void> {
  return change(scope, async (db, audit) => {
    const where = { repositoryId: id, organizationId: scope.organizationId };
    const { changed, removed } = await db.repositoryIndex.update({ where, data: { head, indexedAt: new Date() } });
    const after = { commit: head, filesRead: changed, filesRemoved: removed };
    audit({ action: 'repository.indexed', target: { type: 'repository', id, name }, teamId, after });
  });
}
