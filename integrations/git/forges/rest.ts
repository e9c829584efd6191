import { z } from 'zod';
import { Fault } from '../../../domain/errors.js';
import { SourceFailure } from '../../../domain/sources.js';
import { exchange, failureOf, type Reply, retryAfterOf } from '../../sources/live/reply.js';
import { OVERLAP_MS } from './forge.js';

const MOST_PAGES = 200;
const TIMEOUT_MS = 30_000;

type Query = Record<string, string | number>;

export interface Access {
  /** The clone address. */
  url: string;
  token: string | undefined;
  signal: AbortSignal | undefined;
  publicOnly: boolean | undefined;
}

export interface Rest {
  get<T>(path: string, schema: z.ZodType<T>, query?: Query): Promise<T>;
  post<T>(path: string, schema: z.ZodType<T>, body: unknown, type?: string): Promise<T>;
  /** Each item of a list that is paged by `Link` headers. */
  list<T>(path: string, item: z.ZodType<T>, query?: Query): AsyncGenerator<T>;
}

interface Service {
  name: string;
  base: string;
  headers: Record<string, string>;
  /** What every request carries. */
  query?: Query;
}

export const number = z.int().positive();
export const text = z.string().nullish();
export const wellBefore = (since: Date): string =>
  new Date(since.getTime() - OVERLAP_MS).toISOString().replace(/\.\d+/, '');

export async function firstOf<T>(items: AsyncIterable<T>, fits: (item: T) => boolean): Promise<T | undefined> {
  for await (const item of items) if (fits(item)) return item;
  return undefined;
}

export async function takeFrom<T>(items: AsyncIterable<T>, most = Infinity): Promise<T[]> {
  const taken: T[] = [];
  for await (const item of items) if (taken.push(item) >= most) break;
  return taken;
}

const ADVICE: Record<number, string> = {
  403: 'Check that the token may write pull requests and issues.',
  404: 'It has no such repository, issue or pull request, or hides it from this token.',
  422: 'A pull request needs a branch that exists, and that differs from the main one.',
  410: 'The repository has its issues turned off.',
};

/** These blame what was asked for, and not the connection. */
const MISTAKEN = [400, 404, 409, 422];

function failureAt(name: string, reply: Reply): Fault | undefined {
  const { status, headers } = reply;
  // Azure DevOps answers a dead token with its sign-in page.
  if (status === 203) return new SourceFailure('dead', `${name} does not accept the credential.`);
  const isSpent = headers.get('X-RateLimit-Remaining') === '0';
  if (status === 429 || (status === 403 && (isSpent || headers.has('Retry-After')))) {
    const untilReset = Number(headers.get('X-RateLimit-Reset')) * 1000 - Date.now();
    const waitMs = retryAfterOf(reply) ?? (untilReset > 0 ? untilReset : 60_000);
    return new SourceFailure('passing', `${name} is limiting requests.`, waitMs);
  }
  const failure = failureOf(name, reply);
  if (failure?.failure !== 'refused') return failure;
  const advice = status < 400 ? 'The repository may have moved. Connect it at its new address.' : ADVICE[status];
  const message = `${name} refused the request (${status}). ${advice ?? ''}`.trim();
  return MISTAKEN.includes(status) ? new Fault('invalid', message) : new SourceFailure('refused', message);
}

export function openRest({ name, base, headers, query: always }: Service, { signal, token, publicOnly }: Access): Rest {
  async function call(path: string, query: Query, body?: string, type = 'application/json'): Promise<Reply> {
    if (!token) throw new SourceFailure('refused', 'The repository has no access token. Add one on the team page.');
    const url = new URL(base + path);
    for (const [key, value] of Object.entries({ ...always, ...Object.fromEntries(url.searchParams), ...query }))
      url.searchParams.set(key, `${value}`);
    const sent = {
      Accept: 'application/json',
      'User-Agent': 'Cadre',
      ...headers,
      ...(body && { 'Content-Type': type }),
    };
    const init = { method: body ? 'POST' : 'GET', headers: sent, body, signal };
    const reply = await exchange(name, url, init, { timeoutMs: TIMEOUT_MS, publicOnly });
    const failure = failureAt(name, reply);
    if (failure) throw failure;
    return reply;
  }

  return {
    get: async (path, schema, query = {}) => (await call(path, query)).json(schema),
    post: async (path, schema, body, type) => (await call(path, {}, JSON.stringify(body), type)).json(schema),
    async *list(path, item, query = {}) {
      let paging: Query = {};
      for (let page = 1; page <= MOST_PAGES; page++) {
        const reply = await call(path, { ...query, ...paging });
        yield* reply.json(z.array(item));
        const next = /<([^>]*)>;\s*rel="next"/.exec(reply.headers.get('Link') ?? '')?.[1];
        if (!next) return;
        // Only its query is used. Behind a proxy, the link names an address that the token is not meant for.
        paging = Object.fromEntries(new URL(next, base).searchParams);
      }
      throw new SourceFailure('refused', `${name} has over ${MOST_PAGES} pages of one list.`);
    },
  };
}
