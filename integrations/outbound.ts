import type { LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import type { Agent, buildConnector, RequestInit as UndiciInit } from 'undici';
import { endpointOf } from '../domain/private-hosts.js';
import { isGuarded, PrivateAddress, resolveAllowed } from './address-guard.js';

const LARGEST_REPLY_BYTES = 8_000_000;

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

function pinnedTo(found: LookupAddress[]): LookupFunction {
  const [{ address, family }] = found as [LookupAddress];
  return (_, { all }, done) => (all ? done(null, found) : done(null, address, family));
}

/** It checks the address as each connection is made. */
export async function guardedAgent(allowPrivate: boolean, options: Agent.Options): Promise<Agent> {
  const undici = await import('undici'); // Not at start-up, which it would slow.
  const plain = undici.buildConnector({});
  const connect: buildConnector.connector = (target, done) => {
    if (!isGuarded(allowPrivate)) return plain(target, done);
    const { protocol, hostname, port } = target;
    const endpoint = endpointOf(`${protocol}//${hostname.includes(':') ? `[${hostname}]` : hostname}:${port}`);
    resolveAllowed(endpoint, allowPrivate)
      .then((found) => undici.buildConnector({ lookup: pinnedTo(found) })(target, done))
      .catch((error: Error) => done(error, null));
  };
  return new undici.Agent({ ...options, connect });
}

/** It follows no redirect, so a credential stays with its host. It rejects with `PrivateAddress` itself, unwrapped. */
function fetchWith(allowPrivate: boolean, maxResponseSize?: number): Fetch {
  let agent: Promise<Agent> | undefined;
  return async (url, init) => {
    agent ??= guardedAgent(allowPrivate, { maxResponseSize });
    const [{ fetch }, dispatcher] = await Promise.all([import('undici'), agent]);
    return fetch(url, { ...(init as UndiciInit), redirect: 'manual', dispatcher }).catch((error: Error) => {
      throw error.cause instanceof PrivateAddress ? error.cause : error;
    }) as Promise<Response>;
  };
}

const limited = { anywhere: fetchWith(true, LARGEST_REPLY_BYTES), publicOnly: fetchWith(false, LARGEST_REPLY_BYTES) };
const unlimited = { anywhere: fetchWith(true), publicOnly: fetchWith(false) };

/** With a limit on the size of a reply. */
export function outboundFetch(allowPrivate: boolean): Fetch {
  return allowPrivate ? limited.anywhere : limited.publicOnly;
}

/** For a caller with limits of its own. Where any address will do it is Node's own, which may be set to use a proxy. */
export function guardedFetch(allowPrivate = true): Fetch {
  if (!isGuarded(allowPrivate)) return fetch;
  return allowPrivate ? unlimited.anywhere : unlimited.publicOnly;
}
