import { lookup as resolve } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { Agent, RequestInit as UndiciInit } from 'undici';
import { Fault } from '../domain/errors.js';

// The one guard on addresses that people give Cadre. It looks at the address that a socket is about to use, so a name
// that resolves differently the second time gains nothing.

const LARGEST_REPLY_BYTES = 8_000_000;
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Nothing was sent. */
export class PrivateAddress extends Fault {
  constructor(host: string) {
    super('invalid', `${host} is not a public address. Only a platform admin can allow a private one.`);
  }
}

export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6));
}

const lookup: LookupFunction = (host, options, done) =>
  resolve(host, { ...options, all: true }, (error, found) => {
    const [first] = found ?? [];
    if (error || !first) done(error, []);
    else if (!found.every(({ address }) => isPublicAddress(address))) done(new PrivateAddress(host), []);
    else if (options.all) done(null, found);
    else done(null, first.address, first.family);
  });

type Agents = Record<'anywhere' | 'publicOnly', Agent>;
let agents: Promise<Agents> | undefined;

/** Loads the library, which would slow every start. */
async function createAgents(): Promise<Agents> {
  const { Agent, buildConnector } = await import('undici');
  const connect = buildConnector({ lookup });
  return {
    anywhere: new Agent({ maxResponseSize: LARGEST_REPLY_BYTES }),
    publicOnly: new Agent({
      maxResponseSize: LARGEST_REPLY_BYTES,
      // A socket looks up no address that is written out.
      connect: (options, done) =>
        ipaddr.isValid(options.hostname) && !isPublicAddress(options.hostname)
          ? done(new PrivateAddress(options.hostname), null)
          : connect(options, done),
    }),
  };
}

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** It follows no redirect, so a credential stays with its host. It rejects with `PrivateAddress` itself, unwrapped. */
export function outboundFetch(allowPrivate: boolean): Fetch {
  return async (url, init) => {
    agents ??= createAgents();
    const dispatcher = (await agents)[allowPrivate ? 'anywhere' : 'publicOnly'];
    const { fetch } = await import('undici');
    return fetch(url, { ...(init as UndiciInit), redirect: 'manual', dispatcher }).catch((error: Error) => {
      throw error.cause instanceof PrivateAddress ? error.cause : error;
    }) as Promise<Response>;
  };
}

/**
 * For a form, and before a request that `outboundFetch` cannot make, such as Git's. It is the weaker guard: a name that
 * does not resolve passes, and so does one that resolves differently a moment later.
 */
export function refusePrivateHost(url: string): Promise<void> {
  const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
  return new Promise((passed, refused) =>
    lookup(host, {}, (error) => (error instanceof PrivateAddress ? refused(error) : passed())),
  );
}
