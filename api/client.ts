// The portal bundles this file, so it imports types alone.
import type { JSONParsed } from 'hono/utils/types';
import type { z } from 'zod';
import type { Problem } from './frame/problems.js';
import type { routes } from './routes/index.js';

type Endpoints = { [Types in NonNullable<(typeof routes)[number]['types']> as Types['endpoint']]: Types };

/** Such as `GET /api/v1/me`. */
export type Endpoint = keyof Endpoints;

type Part<Name extends string, Schema> = Schema extends z.ZodType
  ? Record<never, never> extends z.input<Schema>
    ? { [Key in Name]?: z.input<Schema> }
    : { [Key in Name]: z.input<Schema> }
  : unknown;

type Address<E extends Endpoint> = Part<'params', Endpoints[E]['params']> & Part<'query', Endpoints[E]['query']>;
export type RequestOf<E extends Endpoint> = Address<E> & Part<'body', Endpoints[E]['body']> & { signal?: AbortSignal };
export type ReplyOf<E extends Endpoint> = Endpoints[E]['response'] extends z.ZodType
  ? JSONParsed<z.output<Endpoints[E]['response']>>
  : undefined;
type Arguments<T> = Record<never, never> extends T ? [request?: T] : [request: T];

/** A reply that is not a success. Its message is fit to show. */
export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export interface Client {
  <E extends Endpoint>(endpoint: E, ...request: Arguments<RequestOf<E>>): Promise<ReplyOf<E>>;
  /** The address for a download link. */
  url<E extends Endpoint>(endpoint: E, ...request: Arguments<Address<E>>): string;
}

interface Parts {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: object;
  signal?: AbortSignal;
}

function addressOf(endpoint: string, { params = {}, query = {} }: Parts): string {
  const path = endpoint.replace(/^\w+ /, '').replace(/{(\w+)}/g, (_, name) => encodeURIComponent(`${params[name]}`));
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, `${value}`])).toString();
  return search ? `${path}?${search}` : path;
}

/** A body that holds a file goes as a form, and any other as JSON. */
function encode(body: object): FormData | string {
  const fields = Object.entries(body).filter(([, value]) => value !== undefined);
  if (!fields.some(([, item]) => item instanceof Blob)) return JSON.stringify(body);
  const form = new FormData();
  for (const [name, item] of fields) form.append(name, item);
  return form;
}

/** `organization` gives the slug of the organization to ask in, or nothing for the caller's default. */
export function createClient(organization: () => string | null | undefined): Client {
  async function call(endpoint: string, parts: Parts = {}): Promise<unknown> {
    const body = parts.body && encode(parts.body);
    const headers = new Headers(typeof body === 'string' ? { 'Content-Type': 'application/json' } : {});
    const slug = organization();
    if (slug) headers.set('Cadre-Organization', encodeURIComponent(slug));

    const method = endpoint.split(' ')[0];
    const response = await fetch(addressOf(endpoint, parts), { method, headers, body, signal: parts.signal });
    const { ok, status, statusText: title } = response;
    if (ok) return status === 204 ? undefined : response.json();
    // A proxy in front of Cadre answers with a page of its own.
    const fallback = { type: 'about:blank', title, status, detail: `Cadre did not answer (${status}). Try again.` };
    throw new ApiError((await response.json().catch(() => fallback)) as Problem);
  }

  const url = (endpoint: string, { params, query }: Parts = {}): string =>
    addressOf(endpoint, { params, query: { ...query, organization: organization() } });
  return Object.assign(call, { url }) as Client;
}
