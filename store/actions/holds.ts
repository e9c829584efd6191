import { describeType } from '../../domain/actions/catalogue.js';
import { formatDate } from '../../domain/calendar.js';
import { millisecondsOf } from '../../domain/duration.js';
import { type Change, inChange } from '../audit/change.js';
import { followAction } from '../board/follow.js';
import { lockBoards } from '../board/lock.js';
import { getEmployee } from '../employees.js';
import type { Action, ActionStatus } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { offerCard, refreshCards } from '../slack/cards.js';
import { raiseAlert } from './alerts.js';
import { type Colleague, peopleWho } from './approvers.js';
import { getAction } from './listing.js';
import { aboutAction, cancelDeliveries } from './states.js';

export type HoldState = { outcome: Exclude<ActionStatus, 'held'> } | { outcome: null; waitMs: number };

function alertAbout({
  id,
  teamId,
  employeeId,
  taskId,
}: Action): Pick<Action, 'teamId' | 'employeeId' | 'taskId'> & { actionId: string } {
  return { teamId, employeeId, taskId, actionId: id };
}

function nameOf({ type, date }: Action): string {
  return `${describeType(type).label} of ${formatDate(date)}`;
}

async function expire(change: Change, action: Action): Promise<void> {
  await change.db.action.update({
    where: { id: action.id },
    data: { status: 'expired', version: { increment: 1 }, wakeAt: null },
  });
  await cancelDeliveries(change, action.id, 'Nobody decided in time.');
  change.audit({
    action: 'action.expired',
    ...aboutAction(action),
    before: { status: 'held' },
    after: { status: 'expired' },
  });
  const text = { title: `Expired: ${nameOf(action)}`, message: 'Nobody decided in time, so it was not sent.' };
  await raiseAlert(change, { kind: 'approval_expired', key: action.id, ...alertAbout(action), ...text, tell: 'inbox' });
}

/** One for all of a run's actions of a type, so that thirty waiting reminders are not thirty emails. */
async function nudge(
  change: Change,
  action: Action,
  approver: Colleague | undefined,
  event: string,
  message: string,
): Promise<void> {
  if (!approver) return;
  const title = `Waiting for your decision: ${nameOf(action)}`;
  await raiseAlert(change, {
    kind: 'approval_waiting',
    key: `${action.revisionId}/${action.type}/${approver.id}/${event}`,
    ...alertAbout(action),
    title,
    message,
    tell: { channel: 'email', address: approver.email },
  });
}

/** Reminds the approver once, and then passes the action down the line of approvers, as each comes due. */
async function chase(
  change: Change,
  action: Action,
  now: Date,
): Promise<Pick<Action, 'remindAt' | 'escalateAt' | 'approverId'>> {
  const { remindAt, escalateAt, approverId } = action;
  const [remind, escalate] = [remindAt !== null && remindAt <= now, escalateAt !== null && escalateAt <= now];
  if (!remind && !escalate) return { remindAt, escalateAt, approverId };

  const approvers = await peopleWho(change, 'actions.approve', action.teamId);
  const place = Math.max(
    0,
    approvers.findIndex(({ id }) => id === approverId),
  );
  const [current, next] = approvers.slice(place);
  if (remind)
    await nudge(change, action, current, 'reminder', 'It is still in your inbox, and will expire if nobody decides.');
  if (!escalate || !next)
    return {
      remindAt: remind ? null : remindAt,
      escalateAt: escalate ? null : escalateAt,
      approverId: current?.id ?? null,
    };

  await nudge(change, action, next, 'escalation', 'The approver before you has not decided, so it has come to you.');
  change.audit({
    action: 'action.escalated',
    ...aboutAction(action),
    before: { approverId },
    after: { approverId: next.id },
  });
  const { escalateAfter } = (await getEmployee(change, action.employeeId)).config.autonomy.approvals;
  return { remindAt: null, escalateAt: new Date(now.getTime() + millisecondsOf(escalateAfter)), approverId: next.id };
}

/** Does whatever is due on a held action, under the row lock that a decision also takes. */
async function advance(change: Change, id: string): Promise<HoldState> {
  const { db, organizationId } = change;
  await db.$queryRaw`SELECT 1 FROM "Action" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  const action = await db.action.findUniqueOrThrow({ where: { id, organizationId } });
  if (action.status !== 'held') {
    await db.action.update({ where: { id }, data: { wakeAt: null } });
    await refreshCards(change, id);
    return { outcome: action.status };
  }

  const now = new Date();
  const expiresAt = action.expiresAt as Date;
  if (expiresAt <= now) {
    await expire(change, action);
    await refreshCards(change, id);
    return { outcome: 'expired' };
  }
  const timers = await chase(change, action, now);
  await offerCard(change, action, timers.approverId);
  const wakeMs = Math.min(...[timers.remindAt, timers.escalateAt, expiresAt].map((at) => at?.getTime() ?? Infinity));
  await db.action.update({ where: { id }, data: { ...timers, wakeAt: new Date(wakeMs) } });
  return { outcome: null, waitMs: Math.max(1, wakeMs - now.getTime()) };
}

/** Every outcome wakes the hold, so this is where an action's task follows it. */
export function advanceHold(scope: Scope, id: string): Promise<HoldState> {
  return inChange(scope, async (change) => {
    const { taskId } = await getAction(change, id);
    if (taskId) await lockBoards(change);
    const state = await advance(change, id);
    if (taskId) await followAction(change, id);
    return state;
  });
}
