import { Fault } from '../../domain/errors.js';
import { changeAcross } from '../audit/change.js';
import { forgetPerson } from '../memory/erase.js';
import type { Scope } from '../scope.js';
import { findAccount, organizationsOf } from './accounts.js';
import { takeRoles } from './roles.js';
import { isClaimed, lockAdmins } from './setup.js';
import { revokeTokens } from './tokens.js';

/** Removes the person everywhere, and destroys the key to their details in the audit log. They need no account. */
export function erasePerson(scope: Omit<Scope, 'organizationId'>, email: string): Promise<void> {
  return changeAcross(scope, async (tx, audit) => {
    await lockAdmins(tx);
    const account = await findAccount(tx, { email });
    const key = await tx.personKey.findUnique({ where: { email } });
    if (!account && !key) throw new Fault('not_found', `Cadre holds no account or audit details for ${email}.`);

    const mentions = key ? await tx.auditEvent.groupBy({ by: ['organizationId'], where: { personKeyId: key.id } }) : [];
    const organizationIds = new Set(mentions.map(({ organizationId }) => organizationId));
    // These entries carry no personal details, or sealing them would make the person a new key.
    const anonymously: typeof audit = (id, entry) =>
      audit(id, entry.personal?.email === email ? { ...entry, personal: undefined } : entry);

    if (account) {
      const userId = account.id;
      for (const { id: organizationId } of await organizationsOf(tx, account)) {
        organizationIds.add(organizationId);
        if (!account.memberships.some((membership) => membership.organizationId === organizationId)) continue;
        await takeRoles(tx, (entry) => anonymously(organizationId, entry), { ...scope, organizationId }, userId);
      }
      const blank = { name: 'Erased person', email: null, platformAdmin: false };
      await tx.user.update({
        where: { id: userId },
        data: { ...blank, sessions: { deleteMany: {} }, accounts: { deleteMany: {} }, slackLinks: { deleteMany: {} } },
      });
      await tx.question.updateMany({ where: { askerId: userId }, data: { text: 'Erased' } });
      await tx.runEntry.deleteMany({ where: { revision: { run: { question: { askerId: userId } } } } });
      await tx.comment.updateMany({ where: { authorId: userId }, data: { body: 'Erased' } });
      await tx.mention.deleteMany({ where: { userId } });
      await tx.$executeRaw`UPDATE "Comment" SET body = replace(body, ${`@${account.name}`}, ${`@${blank.name}`})
        WHERE "organizationId" = ANY(${[...organizationIds]}::uuid[]) AND strpos(body, ${`@${account.name}`}) > 0`;
      await forgetPerson(tx, [...organizationIds], { userId, name: account.name, email }, blank.name);
      await revokeTokens(tx, anonymously, { userId });
      await tx.oneTimeLink.deleteMany({ where: { createdById: userId } });
      if (account.platformAdmin && !(await isClaimed(tx))) {
        throw new Fault('conflict', `${email} is the last platform admin. First run: cadre user promote EMAIL`);
      }
    }
    await tx.oneTimeLink.deleteMany({ where: { email } });
    await tx.recipient.deleteMany({ where: { channel: 'email', address: email } });
    await tx.billingContact.deleteMany({ where: { email } });
    await tx.knownName.deleteMany({ where: { kind: 'email', name: email } });
    await tx.personKey.deleteMany({ where: { email } });
    const target = { type: 'person', id: account?.id ?? key?.id ?? '' };
    for (const organizationId of organizationIds) audit(organizationId, { action: 'person.erased', target });
  });
}
