import { Prisma } from '../generated/client.js';

export const BATCH = 200;

/** Of a row called `action`: it waits for a person, is on its way, or is an example that evaluations run on. */
export const ACTION_IS_NEEDED = Prisma.sql`(action.status = 'held'
  OR EXISTS (SELECT FROM "Delivery" WHERE "actionId" = action.id AND status IN ('held', 'pending', 'sending', 'unknown', 'dead'))
  OR EXISTS (SELECT FROM "PackExample" WHERE "actionId" = action.id))`;

/** Of a row called `revision`: it ended before that time, and no work that is still to be done reads it. */
export function settledBefore(before: Date): Prisma.Sql {
  return Prisma.sql`(revision."finishedAt" < ${before}
    AND NOT EXISTS (SELECT FROM "Action" action WHERE action."revisionId" = revision.id AND ${ACTION_IS_NEEDED})
    AND NOT EXISTS (SELECT FROM "TaskRun" WHERE "runId" = revision."runId" AND NOT settled)
    AND revision.id NOT IN (SELECT item."revisionId" FROM "ReplayItem" item
      JOIN "Replay" replay ON replay.id = item."replayId" WHERE replay."finishedAt" IS NULL))`;
}

export const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
