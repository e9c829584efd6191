import { setTimeout as sleep } from 'node:timers/promises';
import { PAUSE, type SourceContext, SourceFailure } from '../../../domain/sources.js';
import { exchange, failureOf, type Limits, type Reply } from './reply.js';

const MOST_REDIRECTS = 3;
/** A service that asks for no more than this is waited for, so that a long read need not begin again. */
const SHORT_PAUSE_MS = 10_000;
const MOST_PAUSES = 5;
/** Any longer wait is Temporal's. */
const LONGEST_WAIT_MS = 60_000;

/** As the service states it, such as 500 units in 60,000 ms. A request costs one unit unless it says otherwise. */
export interface RateLimit {
  name: string;
  units: number;
  perMs: number;
}

/** Gives an access token: another than `rejected`, if the service has just turned that one down. */
export type Bearer = (rejected?: string) => Promise<string>;

export interface Service extends Limits {
  /** What messages call it. */
  name: string;
  baseUrl: string;
  headers?: Record<string, string>;
  bearer?: Bearer;
  rates?: RateLimit[];
  /** Sees every reply first, for failures that the status does not tell, such as an error inside a 200. */
  classify?(reply: Reply): SourceFailure | undefined;
}

export interface Call extends Limits {
  query?: Record<string, string | number | boolean | undefined>;
  /** Makes it a POST, which must be safe to repeat. */
  json?: unknown;
  headers?: Record<string, string>;
  cost?: number;
  /** Limits of this endpoint, beside the service's. */
  rates?: RateLimit[];
  /** Statuses that are an answer and no failure, such as 404 for a message that was deleted. */
  expect?: number[];
}

/** `target` is a path below the base URL, or a link that the service gave. A failure is a `SourceFailure`. */
export type Http = (target: string, call?: Call) => Promise<Reply>;

export function createHttp(context: Pick<SourceContext, 'link' | 'signal' | 'heartbeat'>, service: Service): Http {
  const { link, signal } = context;
  const base = new URL(service.baseUrl.replace(/\/*$/, '/'));
  let pauses = 0;

  function ownUrl(target: string, from: URL): URL {
    const url = URL.parse(target, from.href);
    if (url?.origin === base.origin && !url.username && !url.password) return url;
    throw new SourceFailure(
      'refused',
      `${service.name} pointed to another host, and Cadre sends its credential to ${base.host} alone.`,
    );
  }

  async function wait(ms: number): Promise<void> {
    if (ms > LONGEST_WAIT_MS)
      throw new SourceFailure('passing', `${service.name} is limiting requests.`, Math.ceil(ms));
    if (ms > 0) await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
  }

  /** Three quarters of each rate, and a burst of less than the rest, keep every window within the limit. */
  async function pace({ cost = 1, rates = [] }: Call): Promise<void> {
    await wait(await link.pace(PAUSE, 0, 0));
    for (const { name, units, perMs } of [...(service.rates ?? []), ...rates].sort((a, b) => b.perMs - a.perMs))
      await wait(await link.pace(name, (cost * perMs) / (units * 0.75), perMs / 5));
  }

  async function send(url: URL, call: Call, token: string | undefined): Promise<Reply> {
    await pace(call);
    context.heartbeat();
    const body = call.json === undefined ? undefined : JSON.stringify(call.json);
    const headers = {
      Accept: 'application/json',
      ...(body && { 'Content-Type': 'application/json' }),
      ...service.headers,
      ...call.headers,
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    return exchange(
      service.name,
      url,
      { method: body ? 'POST' : 'GET', headers, body, signal },
      { ...service, ...call },
    );
  }

  return async (target, call = {}) => {
    let url = ownUrl(target.replace(/^\/(?!\/)/, ''), base);
    for (const [key, value] of Object.entries(call.query ?? {}))
      if (value !== undefined) url.searchParams.set(key, String(value));
    let rejected: string | undefined;

    for (let redirects = 0; ; ) {
      const token = await service.bearer?.(rejected);
      const reply = await send(url, call, token);
      const own = service.classify?.(reply);
      const failure = own ?? (call.expect?.includes(reply.status) ? undefined : failureOf(service.name, reply));
      if (!failure) return reply;

      const location = !own && reply.status < 400 && reply.headers.get('Location');
      const askedMs = failure.retryAfterMs;
      if (location && redirects++ < MOST_REDIRECTS) url = ownUrl(location, url);
      else if (failure.failure === 'dead' && token && !rejected) rejected = token;
      else if (!(askedMs && (await link.pause(askedMs)) && askedMs <= SHORT_PAUSE_MS && pauses++ < MOST_PAUSES))
        throw failure;
    }
  };
}
