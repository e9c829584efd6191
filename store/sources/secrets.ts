import { isDeepStrictEqual } from 'node:util';
import type { Fault } from '../../domain/errors.js';
import type { Keyring } from '../../domain/keyring.js';
import { SourceFailure } from '../../domain/sources.js';
import type { LinkRef } from '../../domain/work.js';
import type { Reader, Scope } from '../scope.js';
import { findSecret, saveSecret } from '../secrets.js';

/** A secret is sealed with the configuration that it was given for, and opens for no other. */
interface Bound {
  config: unknown;
  secret: unknown;
}

function placeOf({ organizationId }: Reader, linkId: string): { organizationId: string; name: string } {
  return { organizationId, name: `source/${linkId}` };
}

export function connectionChanged(): Fault {
  return new SourceFailure(
    'refused',
    'Its connection was changed or removed meanwhile. The next run reads it as it is now.',
  );
}

export function storeSecret(reader: Reader, keyring: Keyring, linkId: string, bound: Bound): Promise<void> {
  return saveSecret(reader.db, keyring, placeOf(reader, linkId), bound);
}

export async function dropSecret(reader: Reader, linkId: string): Promise<void> {
  await reader.db.credential.deleteMany({ where: placeOf(reader, linkId) });
}

export async function openSecret(reader: Reader, keyring: Keyring, linkId: string, config: unknown): Promise<unknown> {
  const bound = await findSecret<Bound>(reader.db, keyring, placeOf(reader, linkId));
  if (!bound || !isDeepStrictEqual(bound.config, config)) throw connectionChanged();
  return bound.secret;
}

/**
 * Renews a token under the lock of its row, which a killed worker gives up with its connection. The intent is
 * committed first: if the new token is then lost, the sweep asks again while the old one still counts.
 */
export async function renewSecret(
  { db, keyring, organizationId }: Scope,
  linkId: string,
  config: unknown,
  renew: (stored: unknown) => Promise<unknown>,
): Promise<unknown> {
  const renewingSince = new Date();
  await db.sourceLink.updateMany({ where: { id: linkId, organizationId }, data: { renewingSince } });
  return db.$transaction(async (tx) => {
    const reader = { db: tx, organizationId };
    await tx.$queryRaw`SELECT 1 FROM "Credential"
      WHERE "organizationId" = ${organizationId}::uuid AND name = ${placeOf(reader, linkId).name} FOR UPDATE`;
    const secret = await renew(await openSecret(reader, keyring, linkId, config));
    await storeSecret(reader, keyring, linkId, { config, secret });
    await closeRenewal(reader, linkId, renewingSince);
    return secret;
  });
}

/** Renewals that were begun and not finished, and that are worth another try. */
export async function listOpenRenewals({ db, organizationId }: Reader): Promise<LinkRef[]> {
  const links = await db.sourceLink.findMany({
    where: { organizationId, renewingSince: { not: null }, status: { in: ['ok', 'passing'] } },
  });
  return links.map(({ id }) => ({ organizationId, linkId: id }));
}

/** A later time is the intent of one who waits for the lock, and stays. */
export async function closeRenewal({ db, organizationId }: Reader, id: string, renewingSince: Date): Promise<void> {
  await db.sourceLink.updateMany({ where: { id, organizationId, renewingSince }, data: { renewingSince: null } });
}
