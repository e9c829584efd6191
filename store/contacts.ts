import type { BillingContact } from '../domain/audiences.js';
import { Fault } from '../domain/errors.js';
import { createNameResolver, nameKey } from '../domain/names.js';
import { type AuditEntry, change } from './audit/change.js';
import type { Transaction } from './database.js';
import { lockOrganization } from './organizations.js';
import type { Reader, Scope } from './scope.js';
import { loadAliases } from './subjects.js';

export type ConfirmedContact = BillingContact & { id: string; confirmedAt: Date };

interface Confirmations {
  /** Oldest first. An alias can leave a client with several. */
  all: ConfirmedContact[];
  currentName(client: string): string;
}

async function loadConfirmations(reader: Reader): Promise<Confirmations> {
  const { db, organizationId } = reader;
  const resolve = createNameResolver(await loadAliases(reader));
  const subjects = await db.subject.findMany({ where: { organizationId, kind: 'client' } });
  const spellings = new Map(subjects.map(({ key, name }) => [key, name]));
  const currentName = (client: string): string => {
    const name = resolve('client', client);
    return spellings.get(nameKey(name)) ?? name;
  };
  const rows = await db.billingContact.findMany({
    where: { organizationId },
    orderBy: [{ confirmedAt: 'asc' }, { id: 'asc' }],
  });
  const all = rows.map(({ id, client, email, confirmedAt }) => ({
    id,
    client: currentName(client),
    email,
    confirmedAt,
  }));
  return { all, currentName };
}

/** One for each client, under its current name. Where an alias has joined two clients, the later confirmation counts. */
export async function listContacts(reader: Reader): Promise<ConfirmedContact[]> {
  const { all } = await loadConfirmations(reader);
  return [...new Map(all.map((contact) => [contact.client, contact])).values()];
}

/** As `listContacts` would give it, but cheap enough to ask before each send. */
export async function confirmedAddress(reader: Reader, client: string): Promise<string | undefined> {
  const resolve = createNameResolver(await loadAliases(reader));
  const keyOf = (name: string): string => nameKey(resolve('client', name));
  const wanted = keyOf(client);
  const [row] = await reader.db.$queryRaw<{ contacts: string | null }[]>`
    SELECT json_agg(ARRAY[client, email] ORDER BY "confirmedAt" DESC, id DESC)::text AS contacts
    FROM "BillingContact" WHERE "organizationId" = ${reader.organizationId}::uuid`;
  const contacts: [client: string, email: string][] = JSON.parse(row?.contacts ?? '[]');
  return contacts.find(([name]) => keyOf(name) === wanted)?.[1];
}

/** Replaces the client's address. Confirming the same one again changes nothing. */
export function confirmContact(scope: Scope, contact: BillingContact): Promise<ConfirmedContact> {
  const { organizationId } = scope;
  const email = contact.email.toLowerCase();
  return change(scope, async (tx, audit) => {
    const { all, currentName } = await lockConfirmations(tx, organizationId);
    const client = currentName(contact.client);
    const earlier = all.filter((other) => other.client === client);
    const standing = earlier.at(-1);
    if (standing?.email === email) return standing;

    await withdraw(tx, earlier, audit);
    const { id, confirmedAt } = await tx.billingContact.create({
      data: { organizationId, client: contact.client, email },
    });
    audit({ action: 'contact.confirmed', target: { type: 'contact', id, name: client }, personal: { email } });
    return { id, client, email, confirmedAt };
  });
}

/** Also removes those under the client's aliases, or an older address would come back into force. */
export function removeContact(scope: Scope, id: string): Promise<void> {
  return change(scope, async (tx, audit) => {
    const { all } = await lockConfirmations(tx, scope.organizationId);
    const found = all.find((contact) => contact.id === id);
    if (!found) throw new Fault('not_found', 'There is no such billing contact.');
    const ofClient = all.filter(({ client }) => client === found.client);
    await withdraw(tx, ofClient, audit);
  });
}

async function lockConfirmations(tx: Transaction, organizationId: string): Promise<Confirmations> {
  await lockOrganization(tx, organizationId);
  return loadConfirmations({ db: tx, organizationId });
}

async function withdraw(
  tx: Transaction,
  contacts: ConfirmedContact[],
  audit: (entry: AuditEntry) => void,
): Promise<void> {
  await tx.billingContact.deleteMany({ where: { id: { in: contacts.map(({ id }) => id) } } });
  for (const { id, client, email } of contacts) {
    audit({ action: 'contact.removed', target: { type: 'contact', id, name: client }, personal: { email } });
  }
}
