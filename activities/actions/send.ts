import { ApplicationFailure } from '@temporalio/activity';
import { retryDelayMs } from '../../domain/actions/retry.js';
import { millisecondsOf } from '../../domain/duration.js';
import { Fault } from '../../domain/errors.js';
import type { Arrival, Carrier, Lookup, SendResult } from '../../integrations/channels/channel.js';
import { openChannel } from '../../integrations/channels/index.js';
import type { Settings } from '../../settings.js';
import { closeBreaker, countFailure } from '../../store/actions/breakers.js';
import {
  claimDelivery,
  getDelivery,
  isForBoard,
  isForTool,
  moveDelivery,
  type Outgoing,
} from '../../store/actions/deliveries.js';
import { haltedSince } from '../../store/actions/safety.js';
import { voidActions } from '../../store/actions/states.js';
import { inChange } from '../../store/audit/change.js';
import { carryOut } from '../../store/board/carry-out.js';
import { lockBoards } from '../../store/board/lock.js';
import { loadChannelSetup } from '../../store/channels.js';
import { getOrganization } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';
import { refreshCards } from '../../store/slack/cards.js';
import { followCall } from '../../store/tools/results.js';
import { toolChannel } from '../tools/channel.js';
import { messageOf } from './message.js';
import { recheck } from './recheck.js';
import { openWebhook } from './webhook.js';

/** How much longer than its request a lease lasts. */
const LEASE_MARGIN_MS = 5000;

/** Temporal does the waiting. The reason stays in PostgreSQL. */
function retryIn(nextRetryDelay: number): never {
  throw ApplicationFailure.create({ type: 'retry', message: 'Not sent yet.', category: 'BENIGN', nextRetryDelay });
}

/** The row has the time, because an attempt that is cut off loses the wait that it meant to ask Temporal for. */
function waitUntilDue({ dueAt }: Outgoing): void {
  const leftMs = dueAt.getTime() - Date.now();
  if (leftMs > 0) retryIn(leftMs + 1);
}

function end(
  scope: Scope,
  delivery: Outgoing,
  status: 'not_sent' | 'cancelled' | 'unknown' | 'dead',
  reason: string,
): Promise<boolean> {
  return inChange(scope, (change) => moveDelivery(change, delivery, { status, reason }));
}

function recordSent(scope: Scope, delivery: Outgoing, { providerId, result, remark }: Arrival): Promise<void> {
  return inChange(scope, async (change) => {
    if (isForTool(delivery)) await lockBoards(change);
    await moveDelivery(change, delivery, {
      status: 'sent',
      providerId,
      result,
      sentAt: new Date(),
      reason: remark ?? null,
    });
    if (isForTool(delivery)) await followCall(change, delivery.id);
    // It may have been decided while its card was on the way.
    if (delivery.alert?.kind === 'approval_card') await refreshCards(change, delivery.alert.actionId as string);
    await closeBreaker(change, delivery);
  });
}

/** For an attempt that certainly sent nothing. The last one makes a dead letter. */
async function backOff(scope: Scope, delivery: Outgoing, reason: string, askedMs?: number): Promise<void> {
  const rules = (await getOrganization(scope)).settings.delivery;
  const attempts = delivery.status === 'sending' ? delivery.attempts : delivery.attempts + 1;
  const delayMs = retryDelayMs(attempts, millisecondsOf(rules.firstRetry), Math.random(), askedMs);
  const status = attempts < rules.attempts ? 'pending' : 'dead';
  const moved = await inChange(scope, (change) =>
    moveDelivery(change, delivery, { status, attempts, reason, dueAt: new Date(Date.now() + delayMs) }),
  );
  if (moved && status === 'pending') retryIn(delayMs);
}

/** An attempt began and its end is not known. Once its request can no longer be in flight, the provider is asked. */
async function recover(scope: Scope, delivery: Outgoing, channel: Carrier | null): Promise<void> {
  waitUntilDue(delivery);
  const cannotAsk: Lookup = { outcome: 'unknown', reason: 'The provider cannot be asked whether it arrived.' };
  const since = new Date(delivery.dueAt.getTime() - (channel?.timeoutMs ?? 0) - LEASE_MARGIN_MS);
  const found = (await channel?.find?.(delivery.recipient, delivery.id, since)) ?? cannotAsk;
  if (found.outcome === 'sent') await recordSent(scope, delivery, found);
  else if (found.outcome === 'absent')
    await backOff(scope, delivery, `It was cut off${delivery.webhook ? '' : ', and did not arrive'}.`);
  else await end(scope, delivery, 'unknown', `The send was cut off. ${found.reason}`);
}

async function settle(scope: Scope, delivery: Outgoing, channel: Carrier, result: SendResult): Promise<void> {
  if (result.outcome === 'sent') return recordSent(scope, delivery, result);
  // A provider that asks for a pause, or refuses one address, is not down.
  const down = result.outcome === 'refused' ? result.endpoint : !('retryAfterMs' in result && result.retryAfterMs);
  const rules = (await getOrganization(scope)).settings.delivery;
  if (down) await inChange(scope, (change) => countFailure(change, delivery, result.reason, rules));

  if (result.outcome === 'refused') await end(scope, delivery, 'dead', result.reason);
  else if (result.outcome === 'retry') await backOff(scope, delivery, result.reason, result.retryAfterMs);
  else if (channel.find) await recover(scope, delivery, channel);
  else await end(scope, delivery, 'unknown', result.reason);
}

/** False if the delivery has ended, because its facts or its recipient have changed. */
async function stillTrue(
  scope: Scope,
  settings: Settings,
  delivery: Outgoing,
  channel: Carrier | null,
): Promise<boolean> {
  try {
    await channel?.prepare?.();
    const changed = await recheck(scope, settings, delivery);
    if (changed?.whole)
      await inChange(scope, (change) => voidActions(change, { id: delivery.actionId as string }, changed.reason));
    else if (changed) await end(scope, delivery, 'cancelled', changed.reason);
    return changed === null;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    await backOff(scope, delivery, error.message);
    return false;
  }
}

/** The only place that sends what an employee wrote. One call is one attempt. */
export async function send(scope: Scope, settings: Settings, id: string): Promise<void> {
  const delivery = await getDelivery(scope, id);
  if (delivery.status !== 'pending' && delivery.status !== 'sending') return;
  if (isForBoard(delivery)) return carryOut(scope, id);
  const channel = await carrierOf(scope, settings, delivery);
  try {
    await attempt(scope, settings, delivery, channel);
  } finally {
    await channel?.close?.();
  }
}

async function carrierOf(scope: Scope, settings: Settings, delivery: Outgoing): Promise<Carrier | null> {
  if (delivery.webhook) return openWebhook(scope, delivery.webhook);
  if (isForTool(delivery) && delivery.action) return toolChannel(scope, settings, delivery.action);
  const setup = await loadChannelSetup(scope, settings, delivery.channel);
  return setup && openChannel(setup);
}

async function attempt(scope: Scope, settings: Settings, delivery: Outgoing, channel: Carrier | null): Promise<void> {
  if (delivery.status === 'sending') return recover(scope, delivery, channel);

  // It stays pending, and goes when the kill switch is turned off. A card counts, since it holds an employee's draft.
  const stoppable = delivery.action || delivery.webhook || delivery.alert?.kind === 'approval_card';
  if (delivery.webhook?.paused || (stoppable && (await haltedSince(scope)))) return;
  waitUntilDue(delivery);
  if (!(await stillTrue(scope, settings, delivery, channel))) return;
  if (!channel) {
    await end(scope, delivery, 'not_sent', `${delivery.channel === 'slack' ? 'Slack' : 'Email'} is not connected.`);
    return;
  }

  const message = await messageOf(scope, delivery, settings.url);
  const claim = await claimDelivery(scope, delivery, channel.timeoutMs + LEASE_MARGIN_MS);
  if (!claim.claimed) {
    if (claim.breakerWaitMs > 0)
      await backOff(scope, delivery, 'The channel is failing, so sending by it is paused.', claim.breakerWaitMs);
    return;
  }
  // A worker that stalled here must not begin a request that would outlive its lease.
  if (Date.now() + channel.timeoutMs > claim.claimed.dueAt.getTime())
    return backOff(scope, claim.claimed, 'The worker was too busy to send it.');
  await settle(scope, claim.claimed, channel, await channel.send(delivery.recipient, message));
}

/** For a delivery whose activity kept failing inside Cadre. */
export async function park(scope: Scope, id: string): Promise<void> {
  const delivery = await getDelivery(scope, id);
  if (delivery.status !== 'pending' && delivery.status !== 'sending') return;
  await end(
    scope,
    delivery,
    delivery.status === 'sending' ? 'unknown' : 'dead',
    'Something went wrong inside Cadre. Its log has the details.',
  );
}
