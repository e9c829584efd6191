import { changeAcross } from '../audit/change.js';
import type { Database, Transaction } from '../database.js';
import type { OneTimeLink } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { aboutPerson, auditAccount, requireAccount, setPassword } from './accounts.js';
import { issueLink, spendLink } from './links.js';
import { makeOwner } from './memberships.js';
import { revokeTokens } from './tokens.js';

export interface Newcomer {
  /** The id that the account gets if it is new, which the audit log needs beforehand. */
  id: string;
  name: string;
  email: string;
  passwordHash: string;
}

export async function isClaimed(db: Database | Transaction): Promise<boolean> {
  return (await db.user.count({ where: { platformAdmin: true } })) > 0;
}

/** Changes to who is a platform admin take turns. */
export async function lockAdmins(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('platform admins'))`;
}

/** The link with which the first person claims the deployment, in place of any earlier one. Null once somebody has. */
export function setupLink(db: Database, baseUrl: string): Promise<string | null> {
  return db.$transaction(async (tx) => {
    await lockAdmins(tx);
    await tx.oneTimeLink.deleteMany({ where: { kind: 'setup' } });
    return (await isClaimed(tx)) ? null : `${baseUrl}${(await issueLink(tx, 'setup')).path}`;
  });
}

/** Makes the link's holder platform admin, and owner of every organization. */
export function claimDeployment(
  scope: Omit<Scope, 'organizationId'>,
  link: OneTimeLink,
  { id, name, email, passwordHash }: Newcomer,
): Promise<void> {
  return changeAcross(scope, async (tx, audit) => {
    await lockAdmins(tx);
    await spendLink(tx, link);
    const admin = { name, platformAdmin: true };
    const user = await tx.user.upsert({ where: { email }, create: { id, email, ...admin }, update: admin });
    await setPassword(tx, user, passwordHash);
    // Whoever was invited under this email before must not rise with it.
    await revokeTokens(tx, audit, { userId: user.id });
    for (const organization of await tx.organization.findMany({ where: { erasing: false } })) {
      audit(organization.id, { action: 'person.made_platform_admin', ...aboutPerson(user) });
      await makeOwner(tx, (entry) => audit(organization.id, entry), organization.id, user);
    }
  });
}

/** Withdraws the setup link too, since the deployment is claimed from now on. */
export function promote(scope: Omit<Scope, 'organizationId'>, email: string): Promise<void> {
  return changeAcross(scope, async (tx, audit) => {
    await lockAdmins(tx);
    const account = await requireAccount(tx, email);
    if (account.platformAdmin) return;
    await tx.oneTimeLink.deleteMany({ where: { kind: 'setup' } });
    await tx.user.update({ where: { id: account.id }, data: { platformAdmin: true } });
    await auditAccount(tx, audit, { ...account, platformAdmin: true }, 'person.made_platform_admin');
  });
}
