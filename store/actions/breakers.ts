import { millisecondsOf } from '../../domain/duration.js';
import type { OrganizationSettings } from '../../domain/organization-settings.js';
import { capitalized } from '../../domain/report/words.js';
import type { Change } from '../audit/change.js';
import type { Delivery, DeliveryChannel } from '../generated/client.js';
import { raiseAlert, resolveAlerts } from './alerts.js';

type Rules = OrganizationSettings['delivery'];

/** What says which breaker a delivery is under. */
export interface Outlet extends Pick<Delivery, 'channel' | 'webhookId'> {
  /** A call's, for as long as there is one. Its name will not do: two teams' repositories can share that. */
  action?: { tool: { serverId: string } | null } | null;
}

/** Includes a delivery's `action`, with what an Outlet needs of it. */
export const WITH_SERVER = { include: { tool: { select: { serverId: true } } } } as const;

/** A channel has one breaker, and each webhook and tool server has its own, so that one that fails holds up no other. */
export function breakerOf({ channel, webhookId, action }: Outlet): { channel: DeliveryChannel; endpoint: string } {
  return { channel, endpoint: webhookId ?? action?.tool?.serverId ?? '' };
}

export function outletOfServer(serverId: string): Outlet {
  return { channel: 'tool', webhookId: null, action: { tool: { serverId } } };
}

function alertPrefix(outlet: Outlet): string {
  const { channel, endpoint } = breakerOf(outlet);
  return endpoint ? `${channel}/${endpoint}/` : `${channel}/`;
}

/** Zero if a send may go. When an open breaker's time is up, one caller goes as the probe and the others wait on. */
export async function breakerWaitMs(
  { db, organizationId }: Change,
  outlet: Outlet,
  { breakFor }: Rules,
): Promise<number> {
  const where = { organizationId, ...breakerOf(outlet) };
  const { openUntil } = (await db.breaker.findFirst({ where })) ?? {};
  if (!openUntil) return 0;
  const pauseMs = millisecondsOf(breakFor);
  if (openUntil > new Date()) return openUntil.getTime() - Date.now() + 1;
  const { count } = await db.breaker.updateMany({
    where: { ...where, openUntil },
    data: { openUntil: new Date(Date.now() + pauseMs) },
  });
  return count > 0 ? 0 : pauseMs + 1;
}

export async function countFailure(
  change: Change,
  delivery: Delivery & Outlet,
  reason: string,
  { breakAfter, breakFor }: Rules,
): Promise<void> {
  const { db, organizationId } = change;
  const { channel, endpoint } = breakerOf(delivery);
  if (channel === 'tool' && !endpoint) return; // Its server was removed during the call.
  const where = { organizationId_channel_endpoint: { organizationId, channel, endpoint } };
  const { failures, openUntil } = await db.breaker.upsert({
    where,
    create: { organizationId, channel, endpoint, failures: 1 },
    update: { failures: { increment: 1 } },
  });
  if (failures < breakAfter) return;
  await db.breaker.update({ where, data: { openUntil: new Date(Date.now() + millisecondsOf(breakFor)) } });
  if (openUntil) return;
  await raiseAlert(change, {
    kind: 'breaker_open',
    key: `${alertPrefix(delivery)}${Date.now()}`,
    title: endpoint
      ? `The ${channel === 'tool' ? 'tool server' : channel} ${delivery.recipient} is failing`
      : `${capitalized(channel)} is failing`,
    message: `Cadre has paused sending by it, and tries one message now and then. The last failure: ${reason}`,
    tell: 'operations',
    notBy: channel,
  });
}

export async function closeBreaker(change: Change, outlet: Outlet): Promise<void> {
  const { count } = await change.db.breaker.deleteMany({
    where: { organizationId: change.organizationId, ...breakerOf(outlet) },
  });
  if (count > 0) await resolveAlerts(change, { kind: 'breaker_open', key: { startsWith: alertPrefix(outlet) } });
}
