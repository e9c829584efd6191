import { Fault } from '../../domain/errors.js';
import { change, changeAcross } from '../audit/change.js';
import type { Database } from '../database.js';
import type { OneTimeLink } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { aboutPerson, auditAccount, hasRightsOutside, lockAccount, requireAccount, setPassword } from './accounts.js';
import { forgetAttempts } from './attempts.js';
import type { ChartNode } from './chart.js';
import { deadLink, type IssuedLink, issueLink, spendLink } from './links.js';
import { lockRoles, requireGrantable } from './memberships.js';
import { revokeTokens } from './tokens.js';

type Across = Omit<Scope, 'organizationId'>;

/** With the authority of the whole deployment: from the command line, or by a platform admin. */
export function issueReset(scope: Across, email: string): Promise<IssuedLink> {
  return changeAcross(scope, async (tx, audit) => {
    const account = await requireAccount(tx, email);
    await tx.oneTimeLink.deleteMany({ where: { kind: 'reset', email } });
    await auditAccount(tx, audit, account, 'password.reset_offered');
    return issueLink(tx, 'reset', { email }, scope.actor);
  });
}

/** With an owner's authority. Whoever holds the link can become the person, so it must open nothing the owner cannot. */
export function issueResetWithin(scope: Scope, email: string, organization: ChartNode): Promise<IssuedLink> {
  const { organizationId, actor } = scope;
  return change(scope, async (tx, audit) => {
    await lockRoles(tx, organizationId);
    await requireGrantable(tx, scope, 'owner', organization);
    const account = await requireAccount(tx, email);
    if (hasRightsOutside(account, organizationId)) {
      const advice = 'Ask a platform admin, or on the server run: cadre user reset EMAIL';
      throw new Fault('forbidden', `${account.name} has rights outside this organization. ${advice}`);
    }
    await tx.oneTimeLink.deleteMany({ where: { kind: 'reset', email } });
    audit({ action: 'password.reset_offered', ...aboutPerson(account) });
    return issueLink(tx, 'reset', { email, organizationId }, actor);
  });
}

/** Ends the account's sessions and tokens too, in case somebody else had the old password. */
export function resetPassword(scope: Across, link: OneTimeLink, email: string, passwordHash: string): Promise<void> {
  return changeAcross(scope, async (tx, audit) => {
    const account = await lockAccount(tx, { email });
    // The account may have gained rights elsewhere since an owner made the link.
    if (!account || (link.organizationId && hasRightsOutside(account, link.organizationId))) throw deadLink('reset');
    await spendLink(tx, link);
    await setPassword(tx, account, passwordHash);
    await forgetAttempts(tx, scope.keyring, `account:${email}`);
    await auditAccount(tx, audit, account, 'password.reset');
    await revokeTokens(tx, audit, { userId: account.id });
  });
}

export async function passwordHashOf(db: Database, userId: string): Promise<string | null> {
  return (await db.account.findFirst({ where: { userId, providerId: 'credential' } }))?.password ?? null;
}

/** `checkedHash` is the one that the person's present password was checked against. */
export function changePassword(scope: Across, email: string, checkedHash: string, newHash: string): Promise<void> {
  return changeAcross(scope, async (tx, audit) => {
    const account = await requireAccount(tx, email);
    if (!(await tx.account.count({ where: { userId: account.id, password: checkedHash } }))) {
      throw new Fault('conflict', 'Your password was changed a moment ago. Sign in again.');
    }
    await setPassword(tx, account, newHash);
    await auditAccount(tx, audit, account, 'password.changed');
  });
}
