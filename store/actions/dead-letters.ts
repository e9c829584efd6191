import { WITHDRAWN } from '../../domain/care/erasure.js';
import { REMOVED } from '../../domain/care/retention.js';
import { Fault } from '../../domain/errors.js';
import { type Change, inChange } from '../audit/change.js';
import { changeBoard } from '../board/lock.js';
import type { Delivery, DeliveryChannel } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { followCall } from '../tools/results.js';
import { breakerOf, closeBreaker, type Outlet, WITH_SERVER } from './breakers.js';
import { getDelivery, moveDelivery } from './deliveries.js';

export interface ReplayScope {
  /** Null stands for the alerts that are about the whole organization. */
  teamIds: (string | null)[];
  actionId?: string | undefined;
  webhookId?: string | undefined;
  channel?: DeliveryChannel | undefined;
  since?: Date | undefined;
}

/** It passes the gate and the facts again like any other. */
function tryAgain(change: Change, delivery: Delivery): Promise<boolean> {
  return moveDelivery(change, delivery, { status: 'pending', attempts: 0, reason: null, dueAt: new Date() });
}

/** Dead letters alone: a send that may have arrived is only ever repeated one at a time, by a person who has looked. */
export function replayDeadLetters(
  scope: Scope,
  { teamIds, actionId, webhookId, channel, since }: ReplayScope,
): Promise<number> {
  return inChange(scope, async (change) => {
    const { db, organizationId } = change;
    const OR = teamIds.map((teamId) => ({ teamId }));
    const dead = await db.delivery.findMany({
      where: { organizationId, status: 'dead', actionId, webhookId, channel, createdAt: { gte: since }, OR },
      include: { action: WITH_SERVER },
      orderBy: { id: 'asc' },
    });
    let replayed = 0;
    for (const delivery of dead) if (await tryAgain(change, delivery)) replayed++;
    // In one order, so that two replays never wait for each other.
    const outlets = new Map(dead.map((delivery) => [JSON.stringify(breakerOf(delivery)), delivery]));
    for (const key of [...outlets.keys()].sort()) await closeBreaker(change, outlets.get(key) as Outlet);
    return replayed;
  });
}

export const RESOLUTIONS = ['arrived', 'send_again', 'discard'] as const;

/** A person's word on a delivery that is dead, unknown, or was not sent for want of a channel. */
export function resolveDelivery(scope: Scope, id: string, resolution: (typeof RESOLUTIONS)[number]): Promise<void> {
  return changeBoard(scope, async (change) => {
    await change.db.$queryRaw`SELECT 1 FROM "Delivery" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
    const delivery = await getDelivery(change, id);
    const open = resolution === 'arrived' ? ['unknown'] : ['unknown', 'dead', 'not_sent'];
    if (!open.includes(delivery.status))
      throw new Fault('conflict', `It is ${delivery.status.replace('_', ' ')}, so that does not apply.`);

    if (resolution === 'send_again') {
      if (delivery.action?.textRemovedAt) throw new Fault('conflict', `It cannot be sent. ${REMOVED.message.body}`);
      if (delivery.reason?.endsWith(WITHDRAWN)) throw new Fault('conflict', `It cannot be sent. ${WITHDRAWN}`);
      await tryAgain(change, delivery);
      await closeBreaker(change, delivery);
    } else if (resolution === 'arrived') {
      await moveDelivery(change, delivery, {
        status: 'sent',
        sentAt: new Date(),
        reason: 'A person confirmed that it arrived.',
      });
      await followCall(change, id);
    } else {
      await moveDelivery(change, delivery, { status: 'cancelled', reason: 'A person discarded it.' });
    }
  });
}
