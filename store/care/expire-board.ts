import { REMOVED } from '../../domain/care/retention.js';
import { forgetLessons, forgetStatements } from '../memory/forget.js';
import type { Reader } from '../scope.js';
import { ACTION_IS_NEEDED, BATCH, idsOf } from './settled.js';

/** Work on a task reads its parent, and the task that it was handed on from, so those stay while it is open. */
async function listFinished({ db, organizationId }: Reader, before: Date): Promise<string[]> {
  return idsOf(
    await db.$queryRaw`
      WITH open AS NOT MATERIALIZED (
        SELECT id, "parentId" FROM "Task"
        WHERE "organizationId" = ${organizationId}::uuid AND status <> 'done' AND "deletedAt" IS NULL
      )
      SELECT id FROM "Task" task
      WHERE "organizationId" = ${organizationId}::uuid AND (status = 'done' OR "deletedAt" IS NOT NULL)
        AND "updatedAt" < ${before}
        AND (title <> ${REMOVED.task} OR body <> ''
          OR EXISTS (SELECT FROM "Comment" WHERE "taskId" = task.id AND body <> ${REMOVED.message.body}))
        AND NOT EXISTS (SELECT FROM "Comment" comment WHERE "taskId" = task.id AND (comment.open OR "createdAt" >= ${before}))
        AND NOT EXISTS (SELECT FROM "Action" action WHERE "taskId" = task.id AND ${ACTION_IS_NEEDED})
        AND NOT EXISTS (SELECT FROM "TaskRun" WHERE "taskId" = task.id AND NOT settled)
        AND NOT EXISTS (SELECT FROM open WHERE "parentId" = task.id)
        AND NOT EXISTS (SELECT FROM "Handoff" handoff WHERE "sourceId" = task.id
          AND (handoff.status NOT IN ('received', 'declined') OR handoff."taskId" IN (SELECT id FROM open)))
      LIMIT ${BATCH}`,
  );
}

/** The card stays, since receipts and request keys refer to it. Its lessons quote it, and are found by its words. */
export async function expireTasks(reader: Reader, before: Date): Promise<number> {
  const { db } = reader;
  const ids = await listFinished(reader, before);
  const where = { taskId: { in: ids } };
  // Not by Prisma, which would set `updatedAt`.
  await db.$executeRaw`UPDATE "Task" SET title = ${REMOVED.task}, body = '', words = '', version = version + 1
    WHERE id = ANY(${ids}::uuid[])`;
  await db.comment.updateMany({ where, data: { body: REMOVED.message.body } });
  await db.mention.deleteMany({ where });
  await db.handoff.updateMany({ where: { sourceId: { in: ids } }, data: { title: REMOVED.task, body: '' } });
  await forgetLessons(reader, where);
  return ids.length;
}

/** As if a person had forgotten each, so that its source does not bring it back. */
export async function expireMemory(reader: Reader, before: Date): Promise<number> {
  const { db, organizationId } = reader;
  const old = { organizationId, forgottenAt: null, createdAt: { lt: before } };
  const batch = { select: { id: true }, take: BATCH } as const;
  const lessons = idsOf(await db.lesson.findMany({ where: old, ...batch }));
  await forgetLessons(reader, { id: { in: lessons } });
  if (lessons.length > 0) return lessons.length;
  const derived = await db.statement.findMany({ where: { ...old, origin: { not: 'person' }, version: 1 }, ...batch });
  return forgetStatements(reader, { id: { in: idsOf(derived) } });
}
