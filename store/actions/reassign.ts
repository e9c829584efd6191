import type { Capability } from '../../domain/access.js';
import type { Change } from '../audit/change.js';
import { inBatches } from '../batches.js';
import { peopleWho } from './approvers.js';
import { listBreaches } from './breaches.js';
import { lockProposals } from './propose.js';
import { aboutAction } from './states.js';

/** The team's first approver, or null. Undefined while the person still has the capability there. */
async function successorIn(
  change: Change,
  teamId: string,
  userId: string,
  capability: Capability,
): Promise<string | null | undefined> {
  if ((await peopleWho(change, capability, teamId)).some(({ id }) => id === userId)) return undefined;
  return (await peopleWho(change, 'actions.approve', teamId))[0]?.id ?? null;
}

async function passApprovals(change: Change, userId: string): Promise<void> {
  const { db, organizationId, audit } = change;
  const theirs = { organizationId, status: 'held', approverId: userId } as const;
  for (const { teamId } of await db.action.groupBy({ by: ['teamId'], where: theirs })) {
    const approverId = await successorIn(change, teamId, userId, 'actions.approve');
    if (approverId === undefined) continue;
    // In the order in which every other change of several actions locks them.
    await db.$queryRaw`SELECT 1 FROM "Action"
      WHERE "teamId" = ${teamId}::uuid AND status = 'held' AND "approverId" = ${userId}::uuid ORDER BY id FOR NO KEY UPDATE`;
    const passed = await db.action.updateManyAndReturn({
      where: { ...theirs, teamId },
      // Its hold then offers it to the new approver in Slack.
      data: { approverId, wakeAt: new Date() },
      select: { id: true, type: true, date: true, teamId: true },
    });
    for (const action of passed)
      audit({
        action: 'action.reassigned',
        ...aboutAction(action),
        before: { approverId: userId },
        after: { approverId },
      });
  }
}

async function passFlags(change: Change, userId: string): Promise<void> {
  const theirs = await listBreaches(change, { assigneeId: userId });
  for (const teamId of new Set(theirs.map((breach) => breach.teamId))) {
    const assigneeId = await successorIn(change, teamId, userId, 'outputs.view');
    if (assigneeId === undefined) continue;
    const passed = theirs.filter((breach) => breach.teamId === teamId);
    await inBatches(passed, (batch) =>
      change.db.breach.updateMany({ where: { id: { in: batch.map(({ id }) => id) } }, data: { assigneeId } }),
    );
    for (const { id, title } of passed) {
      change.audit({
        action: 'flag.updated',
        target: { type: 'flag', id, name: title },
        teamId,
        before: { assigneeId: userId },
        after: { assigneeId },
      });
    }
  }
}

/** Passes the approvals and flags of somebody who has lost a role to the team's first approver, where they must. */
export async function reassign(change: Change, userId: string): Promise<void> {
  // A run that is ending locks the same rows in another order, and may be about to name this person as an approver.
  await lockProposals(change);
  await passApprovals(change, userId);
  await passFlags(change, userId);
}
