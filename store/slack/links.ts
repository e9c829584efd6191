import { randomBytes } from 'node:crypto';
import { type Capability, can } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { type Change, inChange } from '../audit/change.js';
import type { SlackEvent, SlackLink, User } from '../generated/client.js';
import { aboutPerson, grantsOf, lockAccount } from '../people/accounts.js';
import { loadChart } from '../people/chart.js';
import { hashSecret } from '../people/secrets.js';
import type { Reader, Scope } from '../scope.js';

const CODE_LIFE_MS = 15 * 60_000;

/** Letters and digits alone, so that Slack's formatting leaves it as it is. */
const CODE = /link-[\da-f]{32}/;

/** The hash of the code that a message holds, if it holds one. */
export function codeHashIn(text: string): string | undefined {
  const [code] = CODE.exec(text) ?? [];
  return code && hashSecret(code);
}

/** Sending it from Slack proves that one person holds both accounts. It replaces the person's last code. */
export function issueCode(scope: Scope, userId: string): Promise<{ code: string; expiresAt: Date }> {
  const [code, expiresAt] = [`link-${randomBytes(16).toString('hex')}`, new Date(Date.now() + CODE_LIFE_MS)];
  const [place, data] = [
    { organizationId: scope.organizationId, userId },
    { codeHash: hashSecret(code), codeExpiresAt: expiresAt },
  ];
  return inChange(scope, async ({ db, audit }) => {
    const { user } = await db.slackLink.upsert({
      where: { organizationId_userId: place },
      create: { ...place, ...data },
      update: data,
      include: { user: true },
    });
    audit({ action: 'slack.code_issued', ...aboutPerson(user) });
    return { code, expiresAt };
  });
}

export async function endLinks(change: Change, where: { userId: string } | { member: string }): Promise<boolean> {
  const { db, organizationId, audit } = change;
  const link = await db.slackLink.findFirst({ where: { ...where, organizationId }, include: { user: true } });
  const { count } = await db.slackLink.deleteMany({ where: { ...where, organizationId } });
  if (!link?.member || count === 0) return false;
  audit({ action: 'slack.unlinked', ...aboutPerson(link.user), before: { member: link.member } });
  return true;
}

export function unlink(scope: Scope, userId: string): Promise<void> {
  return inChange(scope, async (change) => {
    if (!(await endLinks(change, { userId }))) throw new Fault('not_found', 'That person is not linked to Slack.');
  });
}

/** Spends the code in a message. Null if it had been used, had expired, or its person has been removed. */
export async function redeemCode(change: Change, event: SlackEvent, memberName?: string): Promise<User | null> {
  const { db, organizationId, audit } = change;
  const { id, member, createdAt } = event;
  const codeHash = event.target as string;
  // Somebody may have copied it from a channel before its first sender's turn came.
  const before = { organizationId, target: codeHash, id: { lt: id }, member: { not: member } };
  if (await db.slackEvent.count({ where: before })) return null;
  const live = { organizationId, codeHash, codeExpiresAt: { gt: createdAt } };
  const found = await db.slackLink.findFirst({ where: live });
  const user = found && (await lockAccount(db, { id: found.userId }));
  if (!user || grantsOf(user, organizationId).length === 0) return null;
  const { count } = await db.slackLink.updateMany({ where: live, data: { codeHash: null, codeExpiresAt: null } });
  if (count === 0) return null;

  if (found.member !== member) await endLinks(change, { member });
  const now = new Date();
  await db.slackLink.updateMany({
    where: { organizationId, userId: user.id },
    data: { member, memberName, linkedAt: now },
  });
  audit({ action: 'slack.linked', ...aboutPerson(user), after: { member } });
  // Their holds then send them what is waiting already.
  await db.action.updateMany({ where: { organizationId, status: 'held', approverId: user.id }, data: { wakeAt: now } });
  return user;
}

export function listLinks({ db, organizationId }: Reader, userId?: string): Promise<(SlackLink & { user: User })[]> {
  const where = { organizationId, userId, member: { not: null } };
  return db.slackLink.findMany({ where, include: { user: true }, orderBy: { userId: 'asc' } });
}

export interface LinkedPerson {
  id: string;
  can(capability: Capability, teamId: string): boolean;
}

/** The account behind a member of Slack, with the roles that it has now. */
export async function findLinked(reader: Reader, member: string): Promise<LinkedPerson | null> {
  const { db, organizationId } = reader;
  const account = await db.user.findFirst({
    where: { slackLinks: { some: { organizationId, member } } },
    include: { memberships: true },
  });
  if (!account) return null;
  const [grants, chart] = [grantsOf(account, organizationId), await loadChart(reader)];
  return { id: account.id, can: (capability, teamId) => can(grants, capability, chart.get(teamId) ?? { path: [] }) };
}
