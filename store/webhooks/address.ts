import type { Keyring } from '../../domain/keyring.js';
import { findReadable, type Place, saveReadable } from '../credentials.js';
import type { Database } from '../database.js';
import type { Webhook } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';

// An endpoint's path or query is often the receiver's secret. Owners are shown it, so the API's keyring opens it.

const placeOf = ({ organizationId, id }: Webhook): Place => ({ organizationId, name: `webhook-address/${id}` });

/** With its whole address as `url`. */
export async function withAddress<Row extends Webhook>(
  { db, keyring }: Pick<Reader, 'db'> & Pick<Scope, 'keyring'>,
  webhook: Row,
): Promise<Row> {
  return { ...webhook, url: (await findReadable<string>(db, keyring, placeOf(webhook))) ?? webhook.url };
}

/** Call it in a transaction. It does nothing if the address has changed since `webhook` was read. */
export async function saveAddress(db: Reader['db'], keyring: Keyring, webhook: Webhook, url: string): Promise<void> {
  const { id, addressVersion } = webhook;
  const data = { url: new URL(url).origin, addressVersion: addressVersion + 1 };
  const { count } = await db.webhook.updateMany({ where: { id, addressVersion, removedAt: null }, data });
  if (count > 0) await saveReadable(db, keyring, placeOf(webhook), url);
}

export async function forgetAddress({ db }: Reader, webhook: Webhook): Promise<void> {
  await db.credential.deleteMany({ where: placeOf(webhook) });
}

/** Those that an earlier release stored in the clear. */
export async function sealWholeAddresses(db: Database, keyring: Keyring): Promise<void> {
  for (const webhook of await db.webhook.findMany({ where: { addressVersion: 0, removedAt: null } }))
    await db.$transaction((tx) => saveAddress(tx, keyring, webhook, webhook.url));
}
