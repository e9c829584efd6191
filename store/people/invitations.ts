import type { MemberRole } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { change } from '../audit/change.js';
import type { Transaction } from '../database.js';
import type { OneTimeLink } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { lockAccount, setPassword } from './accounts.js';
import { type ChartNode, loadChart, teamOf } from './chart.js';
import { deadLink, type IssuedLink, issueLink, spendLink } from './links.js';
import { type Audit, lockRoles, requireGrantable, writeRole } from './memberships.js';
import type { Newcomer } from './setup.js';

export type Invitation = OneTimeLink & { organizationId: string; email: string; role: MemberRole; scopeId: string };

/** Takes the place of an earlier invitation of the same email to the same role and scope. */
export function invite(scope: Scope, email: string, role: MemberRole, node: ChartNode): Promise<IssuedLink> {
  const { organizationId, actor } = scope;
  return change(scope, async (tx, audit) => {
    await lockRoles(tx, organizationId);
    await requireGrantable(tx, scope, role, node);
    if (await tx.membership.count({ where: { scopeId: node.id, user: { email } } })) {
      throw new Fault('conflict', `${email} already has a role in ${node.name}. Change that role instead.`);
    }
    const offer = { organizationId, email, role, scopeId: node.id };
    await tx.oneTimeLink.deleteMany({ where: { kind: 'invitation', ...offer } });
    const link = await issueLink(tx, 'invitation', offer, actor);
    audit({
      action: 'invitation.created',
      target: { type: 'invitation', id: link.id },
      teamId: teamOf(node),
      after: { role, scope: node.name },
      personal: { email },
    });
    return link;
  });
}

export function listInvitations(
  { db, organizationId }: Reader,
  { scopeIds, after, take }: { scopeIds: string[]; after: string | undefined; take: number },
): Promise<Invitation[]> {
  return db.oneTimeLink.findMany({
    where: {
      kind: 'invitation',
      organizationId,
      scopeId: { in: scopeIds },
      id: { lt: after },
      expiresAt: { gt: new Date() },
    },
    orderBy: { id: 'desc' },
    take,
  }) as Promise<Invitation[]>;
}

export function findInvitation({ db, organizationId }: Reader, id: string): Promise<Invitation | null> {
  return db.oneTimeLink.findUnique({ where: { id, organizationId, kind: 'invitation' } }) as Promise<Invitation | null>;
}

export async function withdraw(
  tx: Transaction,
  audit: Audit,
  invitation: Invitation,
  node: ChartNode | undefined,
): Promise<void> {
  await spendLink(tx, invitation);
  audit({
    action: 'invitation.withdrawn',
    target: { type: 'invitation', id: invitation.id },
    teamId: teamOf(node),
    before: { role: invitation.role, scope: node?.name },
    personal: { email: invitation.email },
  });
}

export function withdrawInvitation(scope: Scope, invitation: Invitation, node: ChartNode): Promise<void> {
  return change(scope, async (tx, audit) => {
    await lockRoles(tx, scope.organizationId);
    await requireGrantable(tx, scope, invitation.role, node);
    await withdraw(tx, audit, invitation, node);
  });
}

/**
 * Without `newcomer`, the account exists and the caller has checked its password.
 * An invitation never sets the password of an account that exists, since whoever made the link has seen it.
 */
export function acceptInvitation(scope: Scope, invitation: Invitation, newcomer?: Newcomer): Promise<void> {
  const { organizationId, email, role, scopeId } = invitation;
  return change(scope, async (tx, audit) => {
    await lockRoles(tx, organizationId);
    if (newcomer) {
      const { count } = await tx.user.createMany({
        data: { id: newcomer.id, email, name: newcomer.name },
        skipDuplicates: true,
      });
      if (count === 0) throw new Fault('conflict', `${email} got an account a moment ago. Open the link again.`);
    }
    const user = await lockAccount(tx, { email });
    const node = (await loadChart({ db: tx, organizationId })).get(scopeId);
    if (!user || !node) throw deadLink('invitation');
    await spendLink(tx, invitation);
    if (newcomer) await setPassword(tx, user, newcomer.passwordHash);

    const target = { type: 'invitation', id: invitation.id };
    audit({ action: 'invitation.accepted', target, teamId: teamOf(node), personal: { email, name: user.name } });
    // A role given since the invitation was made stands, or an old link could demote an owner.
    if (user.memberships.some((membership) => membership.scopeId === scopeId)) return;
    await writeRole(tx, audit, { organizationId, user, role, node });
  });
}
