import { fingerprint } from '../../domain/tools/spec.js';
import { TOOL_ERROR, type ToolUse } from '../../domain/tools/use.js';
import type { Reader } from '../scope.js';
import { callIn } from './rows.js';

/** Why a call might do something twice. A run that a comment or a new assignment began is not shown the earlier calls. */
export async function riskOfRepeat(
  { db, organizationId }: Reader,
  taskId: string,
  use: ToolUse,
): Promise<string | null> {
  const earlier = await db.delivery.findMany({
    where: {
      organizationId,
      status: { in: ['pending', 'sending', 'unknown', 'sent'] },
      action: { taskId, toolId: use.toolId },
    },
    select: { status: true, reason: true, action: { select: { evidence: true } } },
  });
  // Whatever its arguments were, since a model rarely words them alike twice.
  if (earlier.some(({ status }) => status !== 'sent'))
    return 'An earlier call of this tool for the task has no known outcome yet, and this one could repeat it.';
  const asked = fingerprint(use.arguments);
  const made = earlier.flatMap(({ action, reason }) => (action && reason !== TOOL_ERROR && callIn(action)) || []);
  return made.some((call) => fingerprint(call.arguments) === asked)
    ? 'This very call has been made for the task already.'
    : null;
}
