import { Fault } from '../../domain/errors.js';
import { changeAcross } from '../audit/change.js';
import type { Transaction } from '../database.js';
import { blankerOf, forgetPerson } from '../memory/erase.js';
import type { Scope } from '../scope.js';
import { type Account, type AuditAcross, findAccount, organizationsOf } from './accounts.js';
import { listLongerNames } from './longer-names.js';
import { takeRoles } from './roles.js';
import { isClaimed, lockAdmins } from './setup.js';
import { revokeTokens } from './tokens.js';

const ERASED = 'Erased person';

/** Entries about the person carry no personal details, or sealing them would make the person a new key. */
export function anonymously(audit: AuditAcross, email: string | undefined): AuditAcross {
  return (id, entry) => audit(id, entry.personal?.email === email ? { ...entry, personal: undefined } : entry);
}

/** Takes the account's roles in one organization, and its own words there. */
export async function eraseMember(tx: Transaction, audit: AuditAcross, scope: Scope, account: Account): Promise<void> {
  const { organizationId } = scope;
  const { id: userId, name, email } = account;
  if (account.memberships.some((membership) => membership.organizationId === organizationId))
    await takeRoles(tx, (entry) => audit(organizationId, entry), scope, userId);
  const asked = { organizationId, askerId: userId };
  await tx.question.updateMany({ where: asked, data: { text: 'Erased' } });
  await tx.runEntry.deleteMany({ where: { revision: { run: { question: asked } } } });
  await tx.modelCall.updateMany({
    where: { revision: { run: { question: asked } } },
    data: { request: '', reply: null },
  });
  await tx.comment.updateMany({ where: { organizationId, authorId: userId }, data: { body: 'Erased' } });
  await tx.mention.deleteMany({ where: { organizationId, userId } });
  await tx.slackLink.deleteMany({ where: { organizationId, userId } });

  const reader = { db: tx, organizationId };
  const others = await listLongerNames(reader, [name]);
  const blank = blankerOf([`@${name}`], others, `@${ERASED}`);
  const mentioning = await tx.$queryRaw<{ id: string; body: string }[]>`
    SELECT id, body FROM "Comment" WHERE "organizationId" = ${organizationId}::uuid AND strpos(body, ${`@${name}`}) > 0`;
  for (const { id, body } of mentioning) await tx.comment.update({ where: { id }, data: { body: blank(body) } });
  await forgetPerson(reader, { userId, name, email: email as string, others }, ERASED);
}

/** Blanks the account, if there is one, and destroys the key to the person's details in every audit log. */
export async function closeAccount(
  tx: Transaction,
  audit: AuditAcross,
  email: string,
  account: Account | null,
): Promise<void> {
  if (account) {
    const userId = account.id;
    const blank = { name: ERASED, email: null, platformAdmin: false };
    await tx.user.update({
      where: { id: userId },
      data: { ...blank, sessions: { deleteMany: {} }, accounts: { deleteMany: {} }, slackLinks: { deleteMany: {} } },
    });
    await revokeTokens(tx, audit, { userId });
    await tx.oneTimeLink.deleteMany({ where: { createdById: userId } });
  }
  await tx.oneTimeLink.deleteMany({ where: { email } });
  await tx.personKey.deleteMany({ where: { email } });
}

/** The organizations whose logs hold details under the person's key. */
export async function logsNaming(tx: Transaction, email: string): Promise<string[]> {
  const key = await tx.personKey.findUnique({ where: { email } });
  const mentions = key ? await tx.auditEvent.groupBy({ by: ['organizationId'], where: { personKeyId: key.id } }) : [];
  return mentions.map(({ organizationId }) => organizationId);
}

/** Removes the person everywhere, and destroys the key to their details in the audit log. They need no account. */
export function erasePerson(scope: Omit<Scope, 'organizationId'>, email: string): Promise<void> {
  return changeAcross(scope, async (tx, audit) => {
    await lockAdmins(tx);
    const account = await findAccount(tx, { email });
    const key = await tx.personKey.findUnique({ where: { email } });
    if (!account && !key) throw new Fault('not_found', `Cadre holds no account or audit details for ${email}.`);

    const open = account ? await organizationsOf(tx, account) : [];
    const organizationIds = [...new Set([...(await logsNaming(tx, email)), ...open.map(({ id }) => id)])].sort();
    const quietly = anonymously(audit, email);
    if (account)
      for (const organizationId of organizationIds)
        await eraseMember(tx, quietly, { ...scope, organizationId }, account);
    await closeAccount(tx, quietly, email, account);
    if (account?.platformAdmin && !(await isClaimed(tx)))
      throw new Fault('conflict', `${email} is the last platform admin. First run: cadre user promote EMAIL`);

    await tx.recipient.deleteMany({ where: { channel: 'email', address: email } });
    await tx.billingContact.deleteMany({ where: { email } });
    await tx.knownName.deleteMany({ where: { kind: 'email', name: email } });
    const target = { type: 'person', id: account?.id ?? key?.id ?? '' };
    for (const organizationId of organizationIds) audit(organizationId, { action: 'person.erased', target });
  });
}
