import type { Recipient } from '../domain/audiences.js';
import { Fault } from '../domain/errors.js';
import { type AuditEntry, change } from './audit/change.js';
import type { Recipient as Row } from './generated/client.js';
import type { Reader, Scope } from './scope.js';

export type StoredRecipient = Recipient & { id: string };

function fromRow({ id, audience, channel, address, category }: Row): StoredRecipient {
  return { id, audience, channel, address, category: category || null };
}

export async function listRecipients({ db, organizationId }: Reader): Promise<StoredRecipient[]> {
  return (await db.recipient.findMany({ where: { organizationId }, orderBy: { id: 'asc' } })).map(fromRow);
}

/** Adding one that is there already changes nothing. */
export function addRecipient(scope: Scope, recipient: Recipient): Promise<StoredRecipient> {
  const { audience, channel } = recipient;
  const address = channel === 'email' ? recipient.address.toLowerCase() : recipient.address;
  const data = { organizationId: scope.organizationId, audience, channel, address, category: recipient.category ?? '' };
  return change(scope, async (tx, audit) => {
    const { count } = await tx.recipient.createMany({ data: [data], skipDuplicates: true });
    const added = fromRow(await tx.recipient.findFirstOrThrow({ where: data }));
    if (count > 0) audit({ action: 'recipient.added', ...entryOf(added, 'after') });
    return added;
  });
}

export function removeRecipient(scope: Scope, id: string): Promise<void> {
  const where = { id, organizationId: scope.organizationId };
  return change(scope, async (tx, audit) => {
    const row = await tx.recipient.findFirst({ where });
    const { count } = await tx.recipient.deleteMany({ where });
    if (!row || count === 0) throw new Fault('not_found', 'There is no such recipient.');
    audit({ action: 'recipient.removed', ...entryOf(fromRow(row), 'before') });
  });
}

function entryOf({ id, address, ...rest }: StoredRecipient, side: 'before' | 'after'): Omit<AuditEntry, 'action'> {
  const target = { type: 'recipient', id };
  return rest.channel === 'email'
    ? { target, [side]: rest, personal: { email: address } }
    : { target, [side]: { ...rest, address } };
}
