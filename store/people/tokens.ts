import { Fault } from '../../domain/errors.js';
import { type AuditEntry, change } from '../audit/change.js';
import type { Database, Transaction } from '../database.js';
import type { ApiToken, User } from '../generated/client.js';
import { requireFeature } from '../plans/entitlements.js';
import type { Reader, Scope } from '../scope.js';
import { type AuditAcross, aboutPerson, grantsOf, lockAccount } from './accounts.js';
import { forgetPlaceholders } from './assistants.js';
import { type Audit, lockRoles, makeOwner } from './memberships.js';
import { hashSecret, newSecret } from './secrets.js';

const USE_NOTED_EVERY_MS = 60_000;

export type IssuedToken = ApiToken & { secret: string };

/** A token's name stays out of the audit log, since it often holds a person's. */
function entryFor(action: AuditEntry['action'], id: string, holder: User): AuditEntry {
  const { target, personal } = aboutPerson(holder);
  return { action, target: { ...target, type: 'token', id }, personal };
}

async function issue(
  tx: Transaction,
  audit: Audit,
  organizationId: string,
  holder: User,
  name: string,
  forAssistant = false,
): Promise<IssuedToken> {
  await requireFeature({ db: tx, organizationId }, 'api');
  const { secret, hash } = newSecret('cadre_');
  const token = await tx.apiToken.create({
    data: { organizationId, userId: holder.id, name, hash, hint: secret.slice(-4), forAssistant },
  });
  audit(entryFor('token.created', token.id, holder));
  return { ...token, secret };
}

export function createToken(scope: Scope, userId: string, name: string, forAssistant = false): Promise<IssuedToken> {
  const { organizationId } = scope;
  return change(scope, async (tx, audit) => {
    // They may have been removed since the request began.
    const account = await lockAccount(tx, { id: userId });
    if (!account || grantsOf(account, organizationId).length === 0) {
      throw new Fault('forbidden', 'You are no longer in this organization.');
    }
    return issue(tx, audit, organizationId, account, name, forAssistant);
  });
}

/** A token of the organization's operator: an owner with no password, which is made when first needed. */
export function createOperatorToken(scope: Scope, name: string): Promise<IssuedToken> {
  const { organizationId } = scope;
  return change(scope, async (tx, audit) => {
    await lockRoles(tx, organizationId);
    const where = { operatorOf: organizationId };
    const operator = await tx.user.upsert({ where, create: { ...where, name: 'Operator' }, update: {} });
    await makeOwner(tx, audit, organizationId, operator);
    return issue(tx, audit, organizationId, operator, name);
  });
}

/** Finds the token that a request carries, and notes that it was used. */
export async function redeemToken(db: Database, secret: string): Promise<ApiToken | null> {
  const token = await db.apiToken.findUnique({ where: { hash: hashSecret(secret) } });
  if (token && Date.now() - (token.lastUsedAt?.getTime() ?? 0) > USE_NOTED_EVERY_MS) {
    await db.apiToken.updateMany({ where: { id: token.id }, data: { lastUsedAt: new Date() } });
  }
  return token;
}

/** Newest first. Without `userId`, everybody's. */
export function listTokens(
  { db, organizationId }: Reader,
  { userId, after, take }: { userId?: string; after?: string; take?: number } = {},
): Promise<(ApiToken & { user: User })[]> {
  const where = { organizationId, userId, id: { lt: after } };
  return db.apiToken.findMany({ where, include: { user: true }, orderBy: { id: 'desc' }, take });
}

/** Returns how many there were. */
export async function revokeTokens(
  tx: Transaction,
  audit: AuditAcross,
  where: Partial<Pick<ApiToken, 'id' | 'organizationId' | 'userId'>>,
): Promise<number> {
  let revoked = 0;
  for (const { id, user, organizationId } of await tx.apiToken.findMany({
    where,
    include: { user: true },
    orderBy: { id: 'asc' },
  })) {
    if ((await tx.apiToken.deleteMany({ where: { id } })).count === 0) continue;
    await forgetPlaceholders({ db: tx, organizationId }, id);
    audit(organizationId, entryFor('token.revoked', id, user));
    revoked += 1;
  }
  return revoked;
}

/** With `userId`, only if it is theirs. */
export function revokeToken(scope: Scope, id: string, userId?: string): Promise<void> {
  return change(scope, async (tx, audit) => {
    const where = { id, userId, organizationId: scope.organizationId };
    if (await revokeTokens(tx, (_, entry) => audit(entry), where)) return;
    throw new Fault('not_found', 'There is no such token. It may have been revoked already.');
  });
}
