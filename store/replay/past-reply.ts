import { TASK_STEP } from '../board/due.js';
import type { Reader } from '../scope.js';

/** How long the brief's prose or the task's draft was, where a model wrote one in the real run. */
export async function replyTokensOf({ db, organizationId }: Reader, revisionId: string): Promise<number | undefined> {
  const call = await db.modelCall.findFirst({
    where: { organizationId, revisionId, status: 'answered', step: { in: ['report', TASK_STEP] } },
    orderBy: { id: 'asc' },
    select: { outputTokens: true },
  });
  return call?.outputTokens;
}
