import { Fault } from '../../domain/errors.js';
import type { Keyring } from '../../domain/keyring.js';
import type { Erasure } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';

// An erasure takes an audit log with it, so its record is signed as that log's entries are.

type Source = Pick<Reader, 'db'> & Pick<Scope, 'keyring'>;
type Request = Pick<Erasure, 'organizationId' | 'actorId' | 'requestedAt'>;

export function signErasure(
  keyring: Keyring,
  request: Request,
  keyVersion?: number,
): Pick<Erasure, 'keyVersion' | 'mac'> {
  const message = JSON.stringify([request.organizationId, request.actorId, request.requestedAt.getTime()]);
  const { version, mac } = keyring.mac('erasure', message, keyVersion);
  return { keyVersion: version, mac };
}

export function isSigned(keyring: Keyring, erasure: Erasure): boolean {
  const { keyVersion, mac } = erasure;
  return keyring.versions.includes(keyVersion) && signErasure(keyring, erasure, keyVersion).mac === mac;
}

/** Only those that Cadre recorded: a row that somebody has put in the database erases nothing. */
export async function listErasures(
  { db, keyring }: Source,
  where: Partial<Pick<Erasure, 'organizationId' | 'slug' | 'finishedAt'>>,
): Promise<Erasure[]> {
  const rows = await db.erasure.findMany({ where, orderBy: { requestedAt: 'asc' } });
  return rows.filter((erasure) => isSigned(keyring, erasure));
}

export async function requireErasure(scope: Scope): Promise<Erasure> {
  const [erasure] = await listErasures(scope, { organizationId: scope.organizationId });
  if (!erasure) throw new Fault('conflict', 'Nobody has asked for this organization to be erased.');
  return erasure;
}
