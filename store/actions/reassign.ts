import type { Change } from '../audit/change.js';
import { peopleWho } from './approvers.js';
import { listBreaches } from './breaches.js';
import { lockProposals } from './propose.js';
import { aboutAction } from './states.js';

/** Passes the approvals and flags of somebody who has lost a role to the team's first approver, where they must. */
export async function reassign(change: Change, userId: string): Promise<void> {
  const { db, organizationId, audit } = change;
  // A run that is ending locks the same rows in another order, and may be about to name this person as an approver.
  await lockProposals(change);
  for (const action of await db.action.findMany({
    where: { organizationId, status: 'held', approverId: userId },
    orderBy: { id: 'asc' },
  })) {
    const approvers = await peopleWho(change, 'actions.approve', action.teamId);
    if (approvers.some(({ id }) => id === userId)) continue;
    const approverId = approvers[0]?.id ?? null;
    // Its hold then offers it to the new approver in Slack.
    await db.action.update({ where: { id: action.id }, data: { approverId, wakeAt: new Date() } });
    audit({
      action: 'action.reassigned',
      ...aboutAction(action),
      before: { approverId: userId },
      after: { approverId },
    });
  }

  for (const { id, title, teamId } of await listBreaches(change, { assigneeId: userId })) {
    if ((await peopleWho(change, 'outputs.view', teamId)).some((person) => person.id === userId)) continue;
    const assigneeId = (await peopleWho(change, 'actions.approve', teamId))[0]?.id ?? null;
    await db.breach.update({ where: { id }, data: { assigneeId } });
    audit({
      action: 'flag.updated',
      target: { type: 'flag', id, name: title },
      teamId,
      before: { assigneeId: userId },
      after: { assigneeId },
    });
  }
}
