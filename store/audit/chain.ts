import type { Keyring } from '../../domain/keyring.js';
import type { AuditEvent } from '../generated/client.js';

export type UnsignedEvent = Omit<AuditEvent, 'keyVersion' | 'mac'>;

/** The signature of a chain with no entries. */
export const EMPTY_CHAIN = '';

/**
 * Signs an entry onto the chain whose head has the signature `previous`, and gives the new head's signature.
 * Only the newest head's is stored. So whoever cuts entries off cannot write the head that would hide it,
 * and an entry that is later added onto a forged head does not verify either.
 */
export function link(
  keyring: Keyring,
  previous: string,
  event: UnsignedEvent,
  keyVersion?: number,
): { keyVersion: number; mac: string; signature: string } {
  const message = JSON.stringify([
    previous,
    event.organizationId,
    event.sequence,
    event.at.getTime(),
    event.actorType,
    event.actorId,
    event.action,
    event.targetType,
    event.targetId,
    event.teamId,
    event.details,
    event.personKeyId,
    event.personal,
  ]);
  const { version, mac } = keyring.mac('audit-entry', message, keyVersion);
  return { keyVersion: version, mac, signature: keyring.mac('audit-head', mac, version).mac };
}
