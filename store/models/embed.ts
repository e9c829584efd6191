import { setImmediate } from 'node:timers/promises';
import { describeShortfall } from '../../domain/models/budgets.js';
import type { Route } from '../../domain/models/connection.js';
import {
  asInput,
  EMBEDDING_STEP,
  embeddingBody,
  longestInput,
  PROBE,
  type Embedder as Reaching,
} from '../../domain/models/embedding.js';
import { describeFailure, FAILURES, type FailureKind } from '../../domain/models/failures.js';
import { embeddingUsage, mostUsage, NO_USAGE } from '../../domain/models/usage.js';
import { storable } from '../../domain/storable.js';
import type { Settings } from '../../settings.js';
import { hashOf } from '../blobs.js';
import { loadRedaction } from '../redaction.js';
import type { Scope } from '../scope.js';
import { spaceOf } from '../search/spaces.js';
import { alertBudget, alertRedactor, alertRefusal, clearAnswered } from './alerts.js';
import { settleCall } from './calls.js';
import { recallEchoes } from './echoes.js';
import { reserveCall } from './reserve.js';
import { keyOf } from './routes.js';

/** A server that finds a text too long is tried with half of it, down to this. */
const SHORTEST_INPUT = 200;

export type Embedder = Reaching<Settings>;

export interface Embeddable {
  text: string;
  isCode?: boolean;
}

/** The run that a call is charged to, and shown in. */
export interface Payer {
  employeeId: string;
  revisionId: string;
}

export interface Asking {
  payer?: Payer | undefined;
  /** How long the caller waits, whatever the connection allows. A model that is slower has not failed by that. */
  patienceSeconds?: number;
  /** Failures that the caller looks into, and that raise no alert. */
  expected?: FailureKind[];
}

export type Embedded =
  | { spaceId: string; vectors: number[][] }
  /** In fixed words. With `retryAfterMs`, it may answer later. */
  | { reason: string; failure?: FailureKind; retryAfterMs?: number };

/** Each text has a vault of its own, so that what is sent for it does not depend on its neighbours. */
async function mask(scope: Scope, embedder: Embedder, texts: Embeddable[]): Promise<string[]> {
  const open = await embedder.prepareRedactor(await loadRedaction(scope));
  const echoes = await recallEchoes(scope, texts.map(({ text }) => text).join('\n'));
  const masked: string[] = [];
  for (const { text, isCode } of texts) {
    masked.push(asInput(await open(echoes).mask(text, isCode ? 'code' : 'prose')));
    await setImmediate();
  }
  return masked;
}

/** Reserves, sends and settles one request. */
async function send(scope: Scope, embedder: Embedder, route: Route, input: string[], payer?: Payer): Promise<Embedded> {
  const body = embeddingBody(route, [...input, PROBE]);
  const key = await keyOf(scope, embedder.settings, route);
  const { employeeId = null, revisionId = null } = payer ?? {};
  const reserved = await reserveCall(scope, {
    ...{ employeeId, revisionId, route, step: EMBEDDING_STEP, activity: null, mostCalls: Infinity },
    key: `${EMBEDDING_STEP}/${hashOf(JSON.stringify(input))}`,
    // A copy of the texts would outlive the deletion of their file.
    body: payer ? body : { ...body, input: body.input.map(hashOf) },
    most: mostUsage(route, body, 0),
  });
  if ('shortfall' in reserved) {
    if (reserved.refused === 'spent') await alertBudget(scope, employeeId, reserved.day, reserved.shortfall);
    return { reason: describeShortfall(reserved.shortfall) };
  }
  if ('refused' in reserved) return { reason: 'The model has been taken off the allowlist.' };

  const reply = await embedder.embed(route, key, body);
  if ('failure' in reply) {
    const { kind: failure, maybeBilled, retryAfterMs = 0 } = reply.failure;
    const reason = describeFailure(failure);
    await settleCall(scope, reserved.callId, { status: 'failed', failure }, reason, maybeBilled ? undefined : NO_USAGE);
    return { reason, failure, ...(FAILURES[failure].holds === 'passing' && { retryAfterMs }) };
  }
  const usage = embeddingUsage(route, body, reply.tokens, reply.dollars);
  await settleCall(scope, reserved.callId, { status: 'answered' }, undefined, usage);
  await clearAnswered(scope, route);
  return {
    spaceId: await spaceOf(scope, route, reply.vectors.at(-1) as number[]),
    vectors: reply.vectors.slice(0, -1),
  };
}

/**
 * The one way to an embedding model, for `TEXTS_AT_ONCE` texts at most: masked, allowlisted, budgeted and recorded. It
 * throws only under the kill switch, or for a run that has been stopped.
 */
export async function embedTexts(
  scope: Scope,
  embedder: Embedder,
  given: Route,
  texts: Embeddable[],
  { payer, patienceSeconds, expected = [] }: Asking = {},
): Promise<Embedded> {
  const timeoutSeconds = patienceSeconds && Math.min(given.options.timeoutSeconds ?? Infinity, patienceSeconds);
  const route = timeoutSeconds ? { ...given, options: { ...given.options, timeoutSeconds } } : given;
  const occasion = payer?.revisionId ?? new Date().toISOString();
  const masked = await mask(scope, embedder, texts).catch(() => alertRedactor(scope, occasion));
  if (!masked) return { reason: 'The redactor failed, so nothing was sent to a model.' };

  // Texts are cut only once they are masked, since half a name would get past the redactor.
  for (let longest = longestInput(route); ; longest = Math.floor(longest / 2)) {
    const input = masked.map((text) => storable(text.slice(0, longest)));
    const result = await send(scope, embedder, route, input, payer);
    if (!('failure' in result && result.failure)) return result;
    if (result.failure === 'slow' && patienceSeconds) return result;
    if (result.failure === 'context' && longest >= 2 * SHORTEST_INPUT) continue;
    if (result.retryAfterMs === undefined && !expected.includes(result.failure))
      await alertRefusal(scope, occasion, route, result.failure, result.reason);
    return result;
  }
}
