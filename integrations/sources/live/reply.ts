import type { z } from 'zod';
import { SourceFailure } from '../../../domain/sources.js';
import { PrivateAddress } from '../../address-guard.js';
import { guardedFetch } from '../../outbound.js';

const TIMEOUT_MS = 60_000;
const MAX_REPLY_BYTES = 32 * 2 ** 20;

export interface Reply {
  status: number;
  headers: Headers;
  bytes: Buffer;
  /** The body as JSON, or undefined where it is none. */
  peek(): unknown;
  /** A body that does not fit is a failure, so that a login page or a cut-off reply never reads as "nothing found". */
  json<T>(schema: z.ZodType<T>): T;
}

export interface Limits {
  /** For the whole exchange, the body included. A minute by default. */
  timeoutMs?: number;
  /** After decompression. 32 MB by default. */
  maxBytes?: number;
  /** No platform admin has allowed it a private address. */
  publicOnly?: boolean | undefined;
}

function replyOf(service: string, { status, headers }: Response, bytes: Buffer): Reply {
  let parsed: { value: unknown } | undefined;
  const peek = (): unknown => {
    try {
      parsed ??= { value: JSON.parse(new TextDecoder().decode(bytes)) };
    } catch {
      parsed = { value: undefined };
    }
    return parsed.value;
  };
  function json<T>(schema: z.ZodType<T>): T {
    const result = schema.safeParse(peek());
    if (result.success) return result.data;
    if (peek() === undefined)
      throw new SourceFailure('passing', `${service} answered with something other than its data. Check its address.`);
    const place = result.error.issues[0]?.path.join('.').slice(0, 100) || 'the top';
    throw new SourceFailure('refused', `${service} sent a reply that Cadre cannot read, at ${place}.`);
  }
  return { status, headers, bytes, peek, json };
}

/** One exchange. It follows no redirect, and the errors of `fetch` go no further, since they can quote a header. */
export async function exchange(
  service: string,
  url: URL,
  init: RequestInit,
  { timeoutMs = TIMEOUT_MS, maxBytes = MAX_REPLY_BYTES, publicOnly }: Limits = {},
): Promise<Reply> {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    const signal = AbortSignal.any(init.signal ? [init.signal, timeout] : [timeout]);
    const response = await guardedFetch(!publicOnly)(url, { ...init, redirect: 'manual', signal });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > maxBytes)
        throw new SourceFailure(
          'refused',
          `${service} sent over ${maxBytes.toLocaleString('en')} bytes, the limit for one reply.`,
        );
      chunks.push(chunk);
    }
    return replyOf(service, response, Buffer.concat(chunks));
  } catch (error) {
    init.signal?.throwIfAborted();
    if (error instanceof SourceFailure || error instanceof PrivateAddress) throw error;
    if (timeout.aborted)
      throw new SourceFailure('passing', `${service} did not answer within ${timeoutMs / 1000} seconds.`);
    const code = ((error as Error).cause as { code?: string } | undefined)?.code;
    throw new SourceFailure('passing', `${service} could not be reached at ${url.host}${code ? ` (${code})` : ''}.`);
  }
}

/** `Retry-After`, which is seconds or a date. */
export function retryAfterOf({ headers }: Reply): number | undefined {
  const text = headers.get('Retry-After')?.trim() ?? '';
  const ms = /^\d+(\.\d+)?$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(1, Math.ceil(ms));
}

/** What a status means unless the service has ways of its own. */
export function failureOf(service: string, reply: Reply): SourceFailure | undefined {
  const { status } = reply;
  if (status < 300) return undefined;
  if (status === 401) return new SourceFailure('dead', `${service} does not accept the credential.`);
  if (status === 429)
    return new SourceFailure('passing', `${service} is limiting requests (429).`, retryAfterOf(reply));
  if (status === 408 || status >= 500)
    return new SourceFailure('passing', `${service} is not available (${status}).`, retryAfterOf(reply));
  const advice = status === 403 ? "Check the account's permissions." : "Check the connection's address and the scope.";
  return new SourceFailure('refused', `${service} refused a request (${status}). ${advice}`);
}
