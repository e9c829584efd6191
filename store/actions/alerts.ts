import { v7 } from 'uuid';
import type { OutsideChannel } from '../../domain/audiences.js';
import { Fault } from '../../domain/errors.js';
import { type Change, inChange } from '../audit/change.js';
import type { DeliveryChannel, Prisma } from '../generated/client.js';
import { listRecipients } from '../recipients.js';
import type { Scope } from '../scope.js';

export const ALERT_KINDS = [
  'run_failed',
  'unanswered',
  'run_blocked',
  'missing_output',
  'backup_failed',
  'degraded',
  'breaker_open',
  'model_refused',
  'redactor_failed',
  'budget_spent',
  'source_dead',
  'notice',
  'approval_waiting',
  'approval_expired',
  'approval_card',
  'card_update',
  'task_failed',
  'handoffs_stopped',
  'skill_refused',
  'skills_unread',
  'tracker_unread',
  'tool_changed',
  'model_regressed',
] as const;
type AlertKind = (typeof ALERT_KINDS)[number];

/** These point at something that is in the inbox already, so they are no second item there. */
const UNLISTED: AlertKind[] = ['approval_waiting', 'approval_card', 'card_update'];

interface NewAlert
  extends Pick<
    Prisma.AlertCreateManyInput,
    'teamId' | 'employeeId' | 'runId' | 'actionId' | 'taskId' | 'key' | 'title' | 'message'
  > {
  kind: AlertKind;
  /** `operations` is the allowlist's, or else the CEO. A person is written to at their account's own address. */
  tell: 'operations' | 'inbox' | { channel: OutsideChannel; address: string };
  /** A channel that cannot carry it. */
  notBy?: DeliveryChannel;
}

/** Once for each key, however often its cause is noticed. */
export async function raiseAlert(change: Change, { tell, notBy, ...alert }: NewAlert): Promise<void> {
  const { db, organizationId, audit } = change;
  const id = v7();
  const resolvedAt = UNLISTED.includes(alert.kind) ? new Date() : null;
  const { count } = await db.alert.createMany({
    data: { ...alert, id, organizationId, resolvedAt },
    skipDuplicates: true,
  });
  if (count === 0) return;
  audit({
    action: 'alert.raised',
    target: { type: 'alert', id, name: alert.title },
    teamId: alert.teamId ?? undefined,
    after: { kind: alert.kind },
  });
  if (tell === 'inbox') return;

  const allowlist =
    tell === 'operations' ? (await listRecipients(change)).filter((each) => each.channel !== notBy) : [];
  const audience = allowlist.some((each) => each.audience === 'ops') ? 'ops' : 'ceo';
  const addresses = tell === 'operations' ? allowlist.filter((each) => each.audience === audience) : [tell];
  const data = addresses.map(({ channel, address }) => ({
    organizationId,
    teamId: alert.teamId,
    alertId: id,
    channel,
    recipient: address,
    status: 'pending' as const,
  }));
  await db.delivery.createMany({ data, skipDuplicates: true });
}

/** Takes alerts out of the inbox once their cause has gone. */
export async function resolveAlerts(
  { db, organizationId, audit }: Change,
  where: Prisma.AlertWhereInput,
): Promise<number> {
  const resolved = await db.alert.updateManyAndReturn({
    where: { ...where, organizationId, resolvedAt: null },
    data: { resolvedAt: new Date() },
  });
  for (const { id, title, teamId } of resolved)
    audit({ action: 'alert.resolved', target: { type: 'alert', id, name: title }, teamId: teamId ?? undefined });
  return resolved.length;
}

export function dismissAlert(scope: Scope, id: string): Promise<void> {
  return inChange(scope, async (change) => {
    if (!(await resolveAlerts(change, { id }))) throw new Fault('conflict', 'That has left the inbox already.');
  });
}
