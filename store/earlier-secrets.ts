import type { Keyring } from '../domain/keyring.js';
import { type Address, destinationOf } from '../domain/tools/address.js';
import { openCredential } from './credentials.js';
import type { Database } from './database.js';
import type { Credential } from './generated/client.js';
import { SECRET_PREFIXES, sealSecret } from './secrets.js';
import { sealWholeAddresses } from './webhooks/address.js';

/** Secrets as an earlier release stored them, which the API's keyring would open. One that is damaged is left alone. */
export async function listEarlierSecrets(db: Database, keyring: Keyring): Promise<[Credential, object][]> {
  const named = SECRET_PREFIXES.map((startsWith) => ({ name: { startsWith } }));
  return (await db.credential.findMany({ where: { forWorkers: null, OR: named } })).flatMap((row) => {
    try {
      return [[row, openCredential(keyring, row) as object]];
    } catch {
      return [];
    }
  });
}

/** A tool server's alone were not sealed with their destination. */
async function withDestination(db: Database, { organizationId, name }: Credential, secret: object): Promise<object> {
  const [kind, id] = name.split('/');
  const server = kind === 'tools' && (await db.toolServer.findUnique({ where: { id, organizationId } }));
  return server ? { destination: destinationOf(server.address as Address), secrets: secret } : secret;
}

/** Each row changes in one statement, so processes that start together, or are killed, lose nothing. */
export async function sealEarlierSecrets(db: Database, keyring: Keyring): Promise<void> {
  for (const [row, secret] of await listEarlierSecrets(db, keyring)) {
    const data = await sealSecret(keyring, row, await withDestination(db, row, secret));
    await db.credential.updateMany({ where: row, data });
  }
  await sealWholeAddresses(db, keyring);
}
