import { reassign } from '../actions/reassign.js';
import { releaseQuestions } from '../board/comments.js';
import { vacateSeats } from '../chart/occupant.js';
import type { Transaction } from '../database.js';
import { loadChart } from './chart.js';
import { type Invitation, withdraw } from './invitations.js';
import type { Audit } from './memberships.js';

/**
 * Settles what waits on a person who has just lost a role, or all of them, in the same transaction.
 * Whatever can be assigned to a person must be reassigned here. Call with the boards locked.
 */
export async function handOver(tx: Transaction, audit: Audit, organizationId: string, userId: string): Promise<void> {
  // They have seen the links that they made, and could come back through one. So those cannot pass to anybody.
  const made = { organizationId, createdById: userId };
  await tx.oneTimeLink.deleteMany({ where: { ...made, kind: 'reset' } });
  const chart = await loadChart({ db: tx, organizationId });
  for (const invitation of (await tx.oneTimeLink.findMany({
    where: { ...made, kind: 'invitation' },
  })) as Invitation[]) {
    await withdraw(tx, audit, invitation, chart.get(invitation.scopeId));
  }
  const change = { db: tx, audit, organizationId };
  await vacateSeats(change, userId);
  await releaseQuestions(change, userId);
  await reassign(change, userId);
}
