import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import type { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import type { Route } from './route.js';

const MAX_BODY_BYTES = 1024 * 1024;
const MAX_DEPTH = 32;

/** Each part is read only when it is asked for, so that a caller who is refused costs nothing. */
export interface Input {
  params(): unknown;
  query(): unknown;
  body(): Promise<unknown>;
  peek<T>(fields: z.ZodType<T>): Promise<T>;
}

export function notFound(): Fault {
  return new Fault('not_found', 'There is no such thing in this organization.');
}

/** PostgreSQL refuses NUL and half a surrogate pair, and deep nesting overflows a stack. */
function isStorable(value: unknown, depth = 0): boolean {
  if (typeof value === 'string') return !value.includes('\0') && !/\p{Surrogate}/u.test(value);
  if (value instanceof File) return isStorable(value.name);
  if (typeof value !== 'object' || value === null) return true;
  return (
    depth < MAX_DEPTH && Object.entries(value).every(([key, item]) => isStorable(key) && isStorable(item, depth + 1))
  );
}

export function parseInput<T>(schema: z.ZodType<T>, value: unknown): T {
  if (!isStorable(value)) {
    throw new Fault('invalid', `Text must be Unicode without NUL characters, and nest at most ${MAX_DEPTH} deep.`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const reasons = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.length > 0 ? `${path.join('.')}: ` : ''}${message.slice(0, 300)}.`);
  throw new Fault('invalid', reasons.join(' '), { cause: result.error });
}

export async function limitBody(c: Context, maxBodyBytes = MAX_BODY_BYTES): Promise<void> {
  const onError = (): never => {
    // The rest of the body is never read, so the connection cannot carry another request.
    c.header('Connection', 'close');
    throw new HTTPException(413, { message: `The request is larger than ${maxBodyBytes / 2 ** 20} MB.` });
  };
  await bodyLimit({ maxSize: maxBodyBytes, onError })(c, async () => {});
}

async function readBody(c: Context, { multipart, maxBodyBytes }: Route): Promise<unknown> {
  const type = multipart ? 'multipart/form-data' : 'application/json';
  const sent = c.req.header('Content-Type')?.split(';')[0]?.trim().toLowerCase();
  if (sent && sent !== type) throw new HTTPException(415, { message: `Send the body as ${type}.` });
  await limitBody(c, maxBodyBytes);
  try {
    return multipart ? await c.req.parseBody({ all: true }) : JSON.parse((await c.req.text()) || '{}');
  } catch (cause) {
    throw new Fault('invalid', `The body is not well-formed ${type}.`, { cause });
  }
}

export function inputOf(c: Context, route: Route): Input {
  let raw: Promise<unknown> | undefined;
  async function peek<T>(schema: z.ZodType<T>): Promise<T> {
    raw ??= readBody(c, route);
    return parseInput(schema, await raw);
  }

  return {
    params(): unknown {
      const result = isStorable(c.req.param()) ? route.params?.safeParse(c.req.param()) : { success: false as const };
      if (result && !result.success) throw notFound();
      return result?.data;
    },
    query: () => route.query && parseInput(route.query, c.req.query()),
    body: async () => route.body && peek(route.body),
    peek,
  };
}
