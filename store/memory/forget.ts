import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { strikeFromLessons } from './lesson-words.js';

// What is forgotten loses its words. Its row and its key stay, so that its source does not bring it back.

export async function forgetLessons({ db, organizationId }: Reader, where: Prisma.LessonWhereInput): Promise<void> {
  const forgotten = await db.lesson.updateManyAndReturn({
    where: { ...where, organizationId, forgottenAt: null },
    data: { text: '', note: '', output: '', words: '', forgottenAt: new Date() },
  });
  // Much of a task can be worked out from its vector.
  for (const { teamId, taskId } of forgotten)
    if (!(await db.lesson.count({ where: { taskId, forgottenAt: null } })))
      await db.embedding.deleteMany({ where: { teamId, hash: { startsWith: `task/${taskId}/` } } });
}

/** An entity that code found goes with the last statement that names it. */
export async function forgetStatements(reader: Reader, where: Prisma.StatementWhereInput): Promise<number> {
  const { db, organizationId } = reader;
  const rows = await db.statement.findMany({ where: { ...where, organizationId, forgottenAt: null } });
  if (rows.length === 0) return 0;
  await strikeFromLessons(reader, rows);
  await db.statement.updateMany({
    where: { id: { in: rows.map(({ id }) => id) } },
    data: { subjectId: null, objectId: null, entityIds: [], text: '', words: '', forgottenAt: new Date() },
  });
  await db.$executeRaw`DELETE FROM "Entity" entity
    WHERE id = ANY(${rows.flatMap(({ entityIds }) => entityIds)}::uuid[]) AND NOT confirmed AND "forgottenAt" IS NULL
      AND NOT EXISTS (SELECT FROM "Statement" WHERE "entityIds" @> ARRAY[entity.id])`;
  return rows.length;
}

/** With every statement that names them. Gives how many those were. */
export async function forgetEntities(reader: Reader, ids: string[]): Promise<number> {
  await reader.db.entity.updateMany({
    where: { id: { in: ids }, organizationId: reader.organizationId },
    data: { name: '', aliases: [], cues: [], words: '', taskId: null, forgottenAt: new Date() },
  });
  return forgetStatements(reader, { entityIds: { hasSome: ids } });
}

/** What came from a deleted task goes with it, but for what a person has since put in their own words. */
export async function forgetTask(reader: Reader, taskId: string): Promise<void> {
  await forgetLessons(reader, { taskId });
  await forgetStatements(reader, { taskId, version: 1 });
  await reader.db.$executeRaw`UPDATE "Entity" entity SET "taskId" = (
      SELECT "taskId" FROM "Statement" WHERE "entityIds" @> ARRAY[entity.id] AND "taskId" <> ${taskId}::uuid
        AND "taskId" IN (SELECT id FROM "Task" WHERE "deletedAt" IS NULL) ORDER BY id LIMIT 1
    ) WHERE "taskId" = ${taskId}::uuid`;
}
