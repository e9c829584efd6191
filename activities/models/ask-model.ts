import { ApplicationFailure, asyncLocalStorage } from '@temporalio/activity';
import { retryDelayMs } from '../../domain/actions/retry.js';
import { withoutThinking } from '../../domain/models/completion.js';
import type { Route } from '../../domain/models/connection.js';
import { describeFailure, FAILURES } from '../../domain/models/failures.js';
import type { PastTurns } from '../../domain/models/mask-request.js';
import type { ModelReply, ModelRequest } from '../../domain/models/request.js';
import { restoreReply } from '../../domain/models/restore-reply.js';
import { createVault } from '../../domain/redaction/vault.js';
import { configOf } from '../../store/employees.js';
import { alertRedactor } from '../../store/models/alerts.js';
import { listPastCalls, type PastCall } from '../../store/models/calls.js';
import { type Casting, routesFor } from '../../store/models/routes.js';
import { loadVault } from '../../store/models/vaults.js';
import { getRevision } from '../../store/runs/revisions.js';
import type { RevisionRef } from '../step.js';
import { type Services, scopeOf } from '../supervise.js';
import { callRoute, type Miss } from './call-route.js';
import { maskForRun } from './mask-for-run.js';

const ATTEMPTS = 3;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

async function routesOfRun(
  services: Services,
  ref: RevisionRef,
  step: string,
  tier?: ModelRequest['tier'],
  under?: Casting,
): ReturnType<typeof routesFor> {
  const scope = scopeOf(services, ref);
  const config = under?.config ?? (await configOf(scope, (await getRevision(scope, ref.revisionId)).employeeVersionId));
  return routesFor(scope, services.settings, { ...under, employeeId: ref.employeeId, config, step, tier });
}

export async function hasModel(services: Services, ref: RevisionRef, step: string): Promise<boolean> {
  return Array.isArray(await routesOfRun(services, ref, step));
}

function turnsOf(past: PastCall[]): PastTurns {
  return new Map(
    past.flatMap(({ id, routeId, turn }) =>
      turn ? [[id, { ...turn, content: withoutThinking(turn.content), routeId }] as const] : [],
    ),
  );
}

/** A route that has refused is not asked again, for this request or for the whole run. */
function earlierMiss(past: PastCall[], { id }: Route, key: string): Miss | undefined {
  for (const { failure, ...call } of past) {
    if (!failure || call.routeId !== id) continue;
    const { holds } = FAILURES[failure];
    if (holds === 'route' || (holds === 'request' && call.key === key)) return { reason: describeFailure(failure) };
  }
  return undefined;
}

/** Once a fallback has stood in, it goes first: otherwise an outage would double the calls of a long run. */
function inOrder(routes: Route[], past: PastCall[]): Route[] {
  const [first, fallback] = routes.map(({ id }) => past.findLast(({ routeId }) => routeId === id));
  return first?.failure && fallback?.turn ? routes.toReversed() : routes;
}

/**
 * The one way to a model. Call it in an activity with the `model` policy. It throws only to have Temporal try again,
 * on cancellation, and under the kill switch. `mostCalls` counts every request that the run sends. A rehearsal
 * says what it runs `under`, since no version holds that.
 */
export async function askModel<Reply>(
  services: Services,
  ref: RevisionRef,
  request: ModelRequest<Reply>,
  { mostCalls, under }: { mostCalls: number; under?: Casting } = { mostCalls: 250 },
): Promise<ModelReply<Reply>> {
  const scope = scopeOf(services, ref);
  const past = await listPastCalls(scope, ref.revisionId);
  const done = past.find(({ key, turn }) => key === request.key && turn);
  if (done?.turn) {
    const vault = createVault(() => [], await loadVault(scope, ref.revisionId));
    return restoreReply(done.id, done.turn, request, vault);
  }

  const routes = await routesOfRun(services, ref, request.step, request.tier, under);
  if (!Array.isArray(routes)) return { outcome: 'no_model', ...routes };
  const masked = await maskForRun(scope, ref.revisionId, request, turnsOf(past));
  if ('error' in masked) {
    services.log.warn({ err: masked.error, revisionId: ref.revisionId }, 'The redactor failed, so no model was called');
    await alertRedactor(scope, ref.revisionId);
    return { outcome: 'unanswered', reason: 'The redactor failed, so nothing was sent to a model.' };
  }

  const call = { ...masked, scope, settings: services.settings, ref, request, mostCalls };
  const misses: Miss[] = [];
  for (const route of inOrder(routes, past)) {
    const result = earlierMiss(past, route, request.key) ?? (await callRoute(call, route));
    if ('outcome' in result) return result;
    misses.push(result);
  }

  const reason = [...new Set(misses.map((miss) => miss.reason))].join(' The fallback: ');
  const waits = misses.flatMap(({ retryAfterMs }) => retryAfterMs ?? []);
  const attempt = asyncLocalStorage.getStore()?.info.attempt ?? ATTEMPTS;
  if (waits.length === 0 || attempt >= ATTEMPTS)
    return {
      outcome: 'unanswered',
      reason,
      ...((waits.length > 0 || misses.some(({ untilTomorrow }) => untilTomorrow)) && { mayPass: true }),
    };
  const nextRetryDelay = retryDelayMs(attempt, FIRST_RETRY_MS, Math.random(), Math.min(...waits, LONGEST_RETRY_MS));
  throw ApplicationFailure.create({ type: 'model_unavailable', message: reason, nextRetryDelay });
}
