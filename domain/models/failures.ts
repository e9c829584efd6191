import { z } from 'zod';
import { storable } from '../storable.js';

/**
 * How long a failure holds. A `passing` one is tried again. A `request` is not sent to that route again, and a failed
 * `route` is left out for the rest of the run.
 */
export const FAILURES = {
  down: { holds: 'passing', says: 'could not be reached' },
  cut: { holds: 'passing', says: 'did not finish its reply' },
  error: { holds: 'passing', says: 'reported an error of its own' },
  busy: { holds: 'passing', says: 'is limiting the rate of calls' },
  key: { holds: 'route', says: 'refused the key' },
  quota: { holds: 'route', says: 'has no credit or quota left' },
  missing: { holds: 'route', says: 'has no such model at that address' },
  moved: { holds: 'route', says: 'redirects to another address, which Cadre does not follow' },
  private: { holds: 'route', says: "is at a private address that the server's CADRE_PRIVATE_HOSTS does not list" },
  retention: { holds: 'route', says: 'has no zero-retention endpoint that can serve this model' },
  slow: { holds: 'route', says: "did not answer within the connection's time limit" },
  garbled: { holds: 'route', says: 'answered with something other than a chat completion' },
  vectors: { holds: 'route', says: 'answered with something other than a vector for each text' },
  oversized: { holds: 'request', says: 'sent a reply of more than 2 MB' },
  context: { holds: 'request', says: 'has too small a context for the request' },
  tools: { holds: 'request', says: 'takes no tools through chat completions with this model' },
  request: { holds: 'request', says: 'refused the request' },
} as const;
export type FailureKind = keyof typeof FAILURES;

export interface Failure {
  kind: FailureKind;
  /** The provider's own words. They are for a page, and never for a log or a history. */
  detail?: string | undefined;
  retryAfterMs?: number | undefined;
  /** The provider may have done the work, and so may bill it. */
  maybeBilled?: boolean;
}

const LONGEST_DETAIL = 400;
const KEY_FRAGMENT = 6;

const loose = z.coerce.string().optional().catch(undefined);
const errorSchema = z.union([z.string().transform((message) => ({ message })), z.object({ message: loose })]);
const envelope = z.object({ error: errorSchema }).transform(({ error }) => error);
const bodySchema = z.union([envelope, z.tuple([envelope], z.unknown()).transform(([error]) => error), errorSchema]);

/** Providers echo a key whole, or with stars in its middle. */
function withoutKey(text: string, key: string): string {
  const fragment = Math.min(KEY_FRAGMENT, key.length);
  const echoes = (word: string): boolean =>
    word.includes('***') ||
    word.split('').some((_, at) => at + fragment <= word.length && key.includes(word.slice(at, at + fragment)));
  return key ? text.replace(/\S+/g, (word) => (echoes(word) ? '[key]' : word)) : text;
}

function kindOf(status: number, body: string): FailureKind {
  if (status === 402 || /insufficient_quota|budget_exceeded|credit balance is too low/.test(body)) return 'quota';
  if (status === 401 || status === 403 || /API_KEY_INVALID|(invalid|valid) API key|API key not valid/i.test(body))
    return 'key';
  if (status === 429) return 'busy';
  if (
    /exceed_context_size|context_length_exceeded|context (length|window)|prompt is too long|input is too large/i.test(
      body,
    )
  )
    return 'context';
  if (status >= 500 || status === 408 || status === 409) return 'error';
  if (status < 400) return 'moved';
  if (status === 404) return /data policy|zero data retention/i.test(body) ? 'retention' : 'missing';
  return /\/v1\/responses|reasoning_effort/.test(body) ? 'tools' : 'request';
}

/** `body` is an error in any provider's envelope: an object, a list of them, or plain words. */
export function readFailure(status: number, body: unknown, key: string): Failure {
  const kind = kindOf(status, JSON.stringify(body ?? null));
  const message = kind === 'key' ? undefined : bodySchema.safeParse(body).data?.message;
  const detail = message && storable(withoutKey(message.slice(0, LONGEST_DETAIL), key));
  return { kind, detail, maybeBilled: status === 504 || status === 524 };
}

/** Without `detail` these are fixed words, and so are safe anywhere. */
export function describeFailure(kind: FailureKind, detail?: string): string {
  return `The provider ${FAILURES[kind].says}.${detail ? ` It said: ${detail}` : ''}`;
}

export const ROUTE_FAILURES: string[] = Object.keys(FAILURES).filter(
  (kind) => FAILURES[kind as FailureKind].holds === 'route',
);
