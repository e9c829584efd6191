import { asyncLocalStorage } from '@temporalio/activity';
import { describeShortfall } from '../../domain/models/budgets.js';
import type { Completion } from '../../domain/models/completion.js';
import type { Route } from '../../domain/models/connection.js';
import { requestBody } from '../../domain/models/dialect.js';
import { describeFailure, FAILURES, type Failure } from '../../domain/models/failures.js';
import type { ModelReply, ModelRequest } from '../../domain/models/request.js';
import { restoreReply } from '../../domain/models/restore-reply.js';
import {
  actualUsage,
  contextNeeded,
  contextOf,
  mostUsage,
  NO_USAGE,
  outputCap,
  wasTruncated,
} from '../../domain/models/usage.js';
import { counted } from '../../domain/report/words.js';
import type { Settings } from '../../settings.js';
import { alertBudget, alertRefusal, clearAnswered } from '../../store/models/alerts.js';
import { settleCall } from '../../store/models/calls.js';
import { reserveCall } from '../../store/models/reserve.js';
import { keyOf } from '../../store/models/routes.js';
import { refuseIfStopped, whyStopped } from '../../store/runs/stopped.js';
import type { Scope } from '../../store/scope.js';
import type { RevisionRef } from '../step.js';
import type { Masked } from './mask-for-run.js';

const STOP_POLL_MS = 1000;

export interface Call<Reply> extends Masked {
  scope: Scope;
  settings: Settings;
  ref: RevisionRef;
  request: ModelRequest<Reply>;
  mostCalls: number;
}

/** Why a route gave no reply, in fixed words. With `retryAfterMs`, it may give one later. */
export interface Miss {
  reason: string;
  retryAfterMs?: number | undefined;
  /** A day's budget is spent. */
  untilTomorrow?: boolean;
}

/** Cancelling the activity ends a request that is under way, and so does whatever stops the run. */
async function send({ scope, ref }: Call<unknown>, route: Route, key: string, body: object): Promise<Completion> {
  const { complete } = await import('../../integrations/models/gateway/index.js');
  const halted = new AbortController();
  const check = async () => (await whyStopped(scope, ref.revisionId).catch(() => null)) && halted.abort();
  const watching = setInterval(check, STOP_POLL_MS);
  const stop = AbortSignal.any([halted.signal, asyncLocalStorage.getStore()?.cancellationSignal ?? halted.signal]);
  return complete(route, key, body, stop).finally(() => clearInterval(watching));
}

async function missed({ scope, ref }: Call<unknown>, route: Route, failure: Failure, advice = ''): Promise<Miss> {
  const reason = describeFailure(failure.kind) + advice;
  if (FAILURES[failure.kind].holds === 'passing') return { reason, retryAfterMs: failure.retryAfterMs ?? 0 };
  await alertRefusal(scope, ref.revisionId, route, failure.kind, reason);
  return { reason };
}

/** Reserves, sends and settles one request. */
export async function callRoute<Reply>(call: Call<Reply>, route: Route): Promise<ModelReply<Reply> | Miss> {
  const { scope, ref, request, conversation, redactor, mostCalls } = call;
  const needed = contextNeeded(conversation);
  const enlarge = ` It needs about ${counted(needed, 'token')}: raise the server's context, and then the connection's.`;
  if (needed > contextOf(route)) return missed(call, route, { kind: 'context' }, enlarge);

  const context = asyncLocalStorage.getStore();
  const body = requestBody(conversation, route);
  const key = await keyOf(scope, call.settings, route);
  const reserved = await reserveCall(scope, {
    ...{ employeeId: ref.employeeId, revisionId: ref.revisionId, step: request.step, key: request.key },
    ...{ activity: context?.info.activityType ?? null, route, body, mostCalls },
    most: mostUsage(route, body, outputCap(conversation, route)),
  });
  if ('shortfall' in reserved) {
    const reason = describeShortfall(reserved.shortfall);
    if (reserved.refused === 'crowded') return { reason, retryAfterMs: 0 };
    await alertBudget(scope, ref.employeeId, reserved.day, reserved.shortfall);
    return { reason, untilTomorrow: reserved.shortfall.scope !== 'run' };
  }
  if ('refused' in reserved) {
    if (reserved.refused === 'unsigned') return { reason: 'The model has been taken off the allowlist.' };
    return { reason: `The run has reached its limit of ${counted(mostCalls, 'model call')}.` };
  }

  const { callId } = reserved;
  const completion = await send(call, route, key, body);
  if ('failure' in completion) {
    const { kind, detail, maybeBilled } = completion.failure;
    // A provider's words may quote anything, so they are masked too, or else left out.
    const said = detail && (await redactor.mask(detail, 'names').catch(() => ''));
    const problem = describeFailure(kind, said);
    await settleCall(scope, callId, { status: 'failed', failure: kind }, problem, maybeBilled ? undefined : NO_USAGE);
    if (context?.cancellationSignal.aborted) await context.cancelled;
    await refuseIfStopped(scope, ref.revisionId);
    return missed(call, route, completion.failure);
  }

  const { turn, reported } = completion;
  const usage = actualUsage(route, body, turn, reported);
  if (wasTruncated(route, conversation, reported)) {
    await settleCall(scope, callId, { status: 'failed', failure: 'context' }, describeFailure('context'), usage);
    return missed(call, route, { kind: 'context' }, enlarge);
  }
  const reply = restoreReply(callId, turn, request, redactor);
  await settleCall(scope, callId, { status: reply.outcome, turn }, 'reason' in reply ? reply.reason : undefined, usage);
  await clearAnswered(scope, route);
  return reply;
}
