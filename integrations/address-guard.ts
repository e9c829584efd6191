import type { LookupAddress } from 'node:dns';
import dns from 'node:dns/promises';
import { isIP } from 'node:net';
import { Fault } from '../domain/errors.js';
import { type Endpoint, endpointOf, isListed, isPublicAddress, type PrivateHost } from '../domain/private-hosts.js';

// The one rule for addresses that people give Cadre. Whoever asks it connects to the very address that it gives, so a
// name that resolves differently the second time gains nothing.

/** Nothing was sent. */
export class PrivateAddress extends Fault {
  constructor(host: string, allowPrivate: boolean) {
    const advice = allowPrivate
      ? "The server's operator can allow it, in CADRE_PRIVATE_HOSTS."
      : 'Only a platform admin can allow a private one.';
    super('invalid', `${host} is not a public address. ${advice}`);
  }
}

let privateHosts: PrivateHost[] | undefined;

/** For the whole process, like a firewall, so that no caller can forget to pass it on. Undefined sets no limit. */
export function limitPrivateHosts(list: PrivateHost[] | undefined): void {
  privateHosts = list;
}

/** False where any address will do. */
export function isGuarded(allowPrivate: boolean): boolean {
  return !allowPrivate || privateHosts !== undefined;
}

/** The addresses to connect to. It rejects if any is not allowed, and as a lookup does for a name that is unknown. */
export async function resolveAllowed(endpoint: Endpoint, allowPrivate: boolean): Promise<LookupAddress[]> {
  const { host } = endpoint;
  const found = isIP(host) ? [{ address: host, family: isIP(host) }] : await dns.lookup(host, { all: true });
  const isAllowed = ({ address }: LookupAddress): boolean =>
    isPublicAddress(address) || (allowPrivate && (!privateHosts || isListed(privateHosts, endpoint, address)));
  if (!found.every(isAllowed)) throw new PrivateAddress(host, allowPrivate);
  return found;
}

/** For a form, to say early what a connection would be told. A name that does not resolve passes. */
export async function refusePrivateHost(url: string, allowPrivate = false): Promise<void> {
  if (!isGuarded(allowPrivate)) return;
  await resolveAllowed(endpointOf(url), allowPrivate).catch((error: unknown) => {
    if (error instanceof PrivateAddress) throw error;
  });
}
