import { DEPLOYMENT, type RoleGrant } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import type { AuditEntry } from '../audit/change.js';
import type { Database, Transaction } from '../database.js';
import type { Membership, Organization, User } from '../generated/client.js';

export type Account = User & { memberships: Membership[] };
export type AuditAcross = (organizationId: string, entry: AuditEntry) => void;

export function findAccount(
  db: Database | Transaction,
  where: { id: string } | { email: string },
): Promise<Account | null> {
  return db.user.findUnique({ where, include: { memberships: true } });
}

/** Sign-ins and changes to one account take turns, so that a session cannot slip past a reset or a removal. */
export async function lockAccount(tx: Transaction, where: { id: string } | { email: string }): Promise<Account | null> {
  if ('id' in where) await tx.$queryRaw`SELECT 1 FROM "User" WHERE id = ${where.id}::uuid FOR NO KEY UPDATE`;
  else await tx.$queryRaw`SELECT 1 FROM "User" WHERE email = ${where.email} FOR NO KEY UPDATE`;
  return findAccount(tx, where);
}

export async function requireAccount(tx: Transaction, email: string): Promise<Account> {
  const account = await lockAccount(tx, { email });
  if (!account) throw new Fault('not_found', `Nobody has the email ${email}. See who does with: cadre user list`);
  return account;
}

export function listAccounts(db: Database): Promise<Account[]> {
  return db.user.findMany({
    where: { email: { not: null } },
    include: { memberships: true },
    orderBy: { email: 'asc' },
  });
}

/** With `organizationId`, only what the account holds inside that organization, as for an API token. */
export function grantsOf({ platformAdmin, memberships }: Account, organizationId?: string): RoleGrant[] {
  const held = memberships.filter((membership) => !organizationId || membership.organizationId === organizationId);
  return platformAdmin ? [...held, { role: 'platform_admin', scopeId: organizationId ?? DEPLOYMENT }] : held;
}

export function hasRightsOutside({ platformAdmin, memberships }: Account, organizationId: string): boolean {
  return platformAdmin || memberships.some((membership) => membership.organizationId !== organizationId);
}

/** Those that the account can open, oldest first. */
export function organizationsOf(db: Database | Transaction, account: Account): Promise<Organization[]> {
  const ids = account.memberships.map(({ organizationId }) => organizationId);
  const where = { erasing: false, id: account.platformAdmin ? undefined : { in: ids } };
  return db.organization.findMany({ where, orderBy: { id: 'asc' } });
}

export function aboutPerson({ id, email, name }: User): Pick<AuditEntry, 'target' | 'personal'> {
  return email
    ? { target: { type: 'person', id }, personal: { email, name } }
    : { target: { type: 'person', id, name } };
}

/** Records what happened to an account in every organization that it can open. */
export async function auditAccount(
  tx: Transaction,
  audit: AuditAcross,
  account: Account,
  action: AuditEntry['action'],
): Promise<void> {
  for (const { id } of await organizationsOf(tx, account)) audit(id, { action, ...aboutPerson(account) });
}

/** Ends the account's sessions, and withdraws any link that would reset it. */
export async function setPassword(tx: Transaction, { id: userId, email }: User, hash: string): Promise<void> {
  const credential = { userId, providerId: 'credential' };
  await tx.account.upsert({
    where: { userId_providerId: credential },
    create: { ...credential, accountId: userId, password: hash },
    update: { password: hash },
  });
  await tx.session.deleteMany({ where: { userId } });
  await tx.oneTimeLink.deleteMany({ where: { kind: 'reset', email } });
}
