import { REMOVED } from '../../domain/care/retention.js';
import { FORGOTTEN, UPLOADED } from '../attachments/files.js';
import { TRACE_ENTRY } from '../conversations/entries.js';
import type { Reader } from '../scope.js';
import { pruneVectors } from '../search/embeddings.js';
import { ACTION_IS_NEEDED, BATCH, idsOf, settledBefore } from './settled.js';

// Rows stay and lose their words, because their keys are what stops a thing from being done twice.

async function blankCalls({ db }: Reader, ids: string[]): Promise<void> {
  const where = { revisionId: { in: ids } };
  await db.modelCall.updateMany({ where, data: { request: '', reply: null } });
  await db.modelVault.deleteMany({ where });
  await db.runEntry.deleteMany({ where: { ...where, NOT: { step: { startsWith: TRACE_ENTRY } } } });
}

/** The draft keeps its length, against which the edit to it is measured. */
async function blankActions({ db }: Reader, ids: string[]): Promise<void> {
  const text = JSON.stringify(REMOVED.message);
  await db.$executeRaw`UPDATE "Action" SET "textRemovedAt" = now(), warnings = '{}',
      draft = ${text}::jsonb || jsonb_build_object('length', length(draft->>'subject') + length(draft->>'body')),
      edit = CASE WHEN jsonb_typeof(edit) = 'object' THEN ${text}::jsonb END
    WHERE id = ANY(${ids}::uuid[]) AND "textRemovedAt" IS NULL`;
  const where = { actionId: { in: ids } };
  await db.delivery.updateMany({ where: { ...where, result: { not: null } }, data: { result: REMOVED.message.body } });
  await db.alert.updateMany({ where, data: { message: REMOVED.message.body } });
}

export async function expireConversations(reader: Reader, before: Date): Promise<number> {
  const { db, organizationId } = reader;
  const ids = idsOf(
    await db.$queryRaw`
      SELECT revision.id FROM "Question" question
      JOIN "Conversation" conversation ON conversation.id = question."conversationId"
      JOIN "RunRevision" revision ON revision."runId" = question."runId"
      WHERE question."organizationId" = ${organizationId}::uuid AND conversation."askedAt" < ${before}
        AND question.text <> ${REMOVED.question} AND ${settledBefore(before)} LIMIT ${BATCH}`,
  );
  const where = { revisionId: { in: ids } };
  await db.question.updateMany({
    where: { run: { revisions: { some: { id: { in: ids } } } } },
    data: { text: REMOVED.question },
  });
  await db.$executeRaw`UPDATE "RunRevision"
    SET drafts = '{}', problems = CASE WHEN cardinality(problems) > 0 THEN ARRAY[${REMOVED.answer}] ELSE problems END,
      report = CASE WHEN report IS NOT NULL THEN ${REMOVED.answer} END
    WHERE id = ANY(${ids}::uuid[])`;
  await db.runStep.updateMany({ where, data: { outcome: null } });
  await blankCalls(reader, ids);
  await blankActions(reader, idsOf(await db.action.findMany({ where, select: { id: true } })));
  return ids.length;
}

/** Work on a task is read again when the task goes on, so it stays until that is done or deleted. */
export async function expireMessages(reader: Reader, before: Date): Promise<number> {
  const ids = idsOf(
    await reader.db.$queryRaw`
      SELECT id FROM "Action" action
      WHERE "organizationId" = ${reader.organizationId}::uuid AND "textRemovedAt" IS NULL
        AND greatest("createdAt", "decidedAt") < ${before} AND NOT ${ACTION_IS_NEEDED}
        AND NOT EXISTS (SELECT FROM "Delivery" WHERE "actionId" = action.id AND "sentAt" >= ${before})
        AND NOT EXISTS (SELECT FROM "Task" WHERE id = action."taskId" AND status <> 'done' AND "deletedAt" IS NULL)
      LIMIT ${BATCH}`,
  );
  await blankActions(reader, ids);
  return ids.length;
}

/** An evaluation or a replay that is cut off goes on from the replies that it has had. */
export async function expireModelTexts(reader: Reader, before: Date): Promise<number> {
  const { db, organizationId } = reader;
  const open = { where: { organizationId, finishedAt: null } };
  const rehearsing = (await db.evaluation.count(open)) + (await db.replay.count(open)) > 0;
  const ids = idsOf(
    await db.$queryRaw`
      SELECT revision.id FROM "RunRevision" revision JOIN "Run" run ON run.id = revision."runId"
      WHERE run."organizationId" = ${organizationId}::uuid AND NOT (${rehearsing} AND run.kind = 'rehearsal')
        AND (EXISTS (SELECT FROM "ModelCall" WHERE "revisionId" = revision.id AND request <> '')
          OR EXISTS (SELECT FROM "RunEntry" WHERE "revisionId" = revision.id AND NOT starts_with(step, ${TRACE_ENTRY})))
        AND ${settledBefore(before)} LIMIT ${BATCH}`,
  );
  await blankCalls(reader, ids);
  const embeddings = await db.$executeRaw`UPDATE "ModelCall" SET request = '', reply = NULL WHERE id IN (
    SELECT id FROM "ModelCall" WHERE "organizationId" = ${organizationId}::uuid AND "revisionId" IS NULL
      AND "dueAt" < ${before} AND request <> '' LIMIT ${BATCH})`;
  return ids.length + embeddings;
}

/** As if a person had deleted them, so that a source's file is not fetched again. */
export async function expireAttachments(reader: Reader, before: Date): Promise<number> {
  const { db, organizationId } = reader;
  const ids = idsOf(
    await db.$queryRaw`
      SELECT id FROM "Attachment" file
      WHERE "organizationId" = ${organizationId}::uuid AND status IN ('extracted', 'skipped')
        AND greatest("createdAt", "settledAt") < ${before}
        AND NOT EXISTS (SELECT FROM "SeatDocument" WHERE "attachmentId" = file.id)
      LIMIT ${BATCH} FOR UPDATE SKIP LOCKED`,
  );
  if (ids.length === 0) return 0;
  await db.passage.deleteMany({ where: { attachmentId: { in: ids } } });
  await db.attachment.deleteMany({ where: { id: { in: ids }, source: UPLOADED } });
  await db.attachment.updateMany({ where: { id: { in: ids } }, data: FORGOTTEN });
  await pruneVectors(reader);
  return ids.length;
}
