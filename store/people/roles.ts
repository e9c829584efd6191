import { MEMBER_ROLES, type MemberRole } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { change } from '../audit/change.js';
import { lockBoards } from '../board/lock.js';
import type { Transaction } from '../database.js';
import type { Membership } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { endLinks } from '../slack/links.js';
import { type Account, aboutPerson, lockAccount } from './accounts.js';
import { type ChartNode, loadChart, teamOf } from './chart.js';
import { handOver } from './hand-over.js';
import { type Invitation, withdraw } from './invitations.js';
import { type Audit, lockRoles, requireGrantable, requireOwnerLeft, writeRole } from './memberships.js';
import { revokeTokens } from './tokens.js';

/** Those with a role at one of `scopeIds`, each with those roles alone. */
export function listPeople(
  { db, organizationId }: Reader,
  { scopeIds, id, after, take }: { scopeIds: string[]; id?: string; after?: string; take?: number },
): Promise<Account[]> {
  const where = { organizationId, scopeId: { in: scopeIds } };
  return db.user.findMany({
    where: { id: { equals: id, gt: after }, memberships: { some: where } },
    include: { memberships: { where, orderBy: { id: 'asc' } } },
    orderBy: { id: 'asc' },
    take,
  });
}

/** The account with its roles in this organization alone, which cannot change until the transaction ends. */
async function lockPerson(tx: Transaction, audit: Audit, organizationId: string, id: string): Promise<Account> {
  // A lost role opens the person's seats, and the boards' lock comes before any other.
  await lockBoards({ db: tx, audit, organizationId });
  await lockRoles(tx, organizationId);
  const account = await lockAccount(tx, { id });
  const memberships = account?.memberships.filter((membership) => membership.organizationId === organizationId) ?? [];
  if (!account || memberships.length === 0)
    throw new Fault('not_found', 'There is no such person in this organization.');
  return { ...account, memberships };
}

/** For somebody who is in the organization already. Anybody else must accept an invitation. */
export function setRole(scope: Scope, userId: string, role: MemberRole, node: ChartNode): Promise<Membership> {
  const { organizationId } = scope;
  return change(scope, async (tx, audit) => {
    const user = await lockPerson(tx, audit, organizationId, userId);
    if (!(await loadChart({ db: tx, organizationId })).has(node.id))
      throw new Fault('not_found', `${node.name} has just been removed.`);
    const before = user.memberships.find(({ scopeId }) => scopeId === node.id)?.role;
    for (const each of [role, before ?? role]) await requireGrantable(tx, scope, each, node);
    if (user.operatorOf) throw new Fault('conflict', "The operator's role is fixed. Revoke its tokens instead.");

    const membership = await writeRole(tx, audit, { organizationId, user, role, node });
    if (before && MEMBER_ROLES.indexOf(role) > MEMBER_ROLES.indexOf(before)) {
      if (before === 'owner') await requireOwnerLeft(tx, organizationId);
      await handOver(tx, audit, organizationId, userId);
    }
    return membership;
  });
}

/** Takes one role, or with no `membershipId` all of them. Taking the last removes the person. */
export function removeRoles(scope: Scope, userId: string, membershipId?: string): Promise<void> {
  return change(scope, (tx, audit) => takeRoles(tx, audit, scope, userId, membershipId));
}

export async function takeRoles(
  tx: Transaction,
  audit: Audit,
  scope: Scope,
  userId: string,
  membershipId?: string,
): Promise<void> {
  const { organizationId } = scope;
  const user = await lockPerson(tx, audit, organizationId, userId);
  const chart = await loadChart({ db: tx, organizationId });
  const taken = user.memberships.filter(({ id }) => !membershipId || id === membershipId);
  for (const { role, scopeId } of taken) {
    const node = chart.get(scopeId);
    if (node) await requireGrantable(tx, scope, role, node);
    audit({ action: 'role.removed', ...aboutPerson(user), teamId: teamOf(node), before: { role, scope: node?.name } });
  }
  await tx.membership.deleteMany({ where: { id: { in: taken.map(({ id }) => id) } } });
  if (taken.some(({ role }) => role === 'owner')) await requireOwnerLeft(tx, organizationId);
  await handOver(tx, audit, organizationId, userId);
  if (taken.length < user.memberships.length) return;

  audit({ action: 'person.removed', ...aboutPerson(user) });
  await tx.session.deleteMany({ where: { userId } });
  await endLinks({ db: tx, audit, organizationId }, { userId });
  await revokeTokens(tx, (_, entry) => audit(entry), { organizationId, userId });
  const addressed = { organizationId, email: user.email };
  await tx.oneTimeLink.deleteMany({ where: { ...addressed, kind: 'reset' } });
  for (const invitation of (await tx.oneTimeLink.findMany({ where: addressed })) as Invitation[]) {
    await withdraw(tx, audit, invitation, chart.get(invitation.scopeId));
  }
}
