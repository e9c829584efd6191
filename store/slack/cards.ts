import { v7 } from 'uuid';
import { describeType } from '../../domain/actions/catalogue.js';
import { raiseAlert } from '../actions/alerts.js';
import { listFlagActions } from '../actions/flag-actions.js';
import type { Change } from '../audit/change.js';
import type { Action, Alert, Breach, Delivery } from '../generated/client.js';
import type { Reader } from '../scope.js';

// A card, and each change to one, is an alert with a delivery: so it is retried, and never posted twice.

/** The version of its action that a card was made for. */
export function versionOffered({ key }: Alert): number {
  return Number(key.split('/')[1]);
}

/** The delivery whose message an update replaces. */
export function deliveryUpdated({ key }: Alert): string {
  return key.split('/')[0] as string;
}

/** Without a link, nobody could press a button. */
export async function anybodyLinked({ db, organizationId }: Reader): Promise<boolean> {
  return (await db.slackLink.count({ where: { organizationId, member: { not: null } } })) > 0;
}

/** Sends a held action to its approver's direct messages, if they have linked Slack and have not had it yet. */
export async function offerCard(change: Change, action: Action, userId: string | null): Promise<void> {
  const { db, organizationId } = change;
  const address = userId && (await db.slackLink.findFirst({ where: { organizationId, userId } }))?.member;
  if (!address) return;
  const { id: actionId, version, teamId, employeeId, type } = action;
  await raiseAlert(change, {
    kind: 'approval_card',
    key: `${actionId}/${version}/${address}`,
    ...{ teamId, employeeId, actionId },
    title: `Waiting for your decision: ${describeType(type).label}`,
    message: 'The draft, with buttons to decide it in Slack.',
    tell: { channel: 'slack', address },
  });
}

function queueUpdate(change: Change, posted: Delivery, cause: string, actionId?: string): Promise<void> {
  const { id, teamId, providerId } = posted;
  return raiseAlert(change, {
    kind: 'card_update',
    key: `${id}/${cause}`,
    teamId,
    actionId,
    title: 'The outcome, in place of the buttons in Slack',
    message: 'It changes a message that is there already.',
    tell: { channel: 'slack', address: providerId as string },
  });
}

const POSTED = { channel: 'slack', status: 'sent', providerId: { not: null } } as const;

/** Takes the buttons off the cards that actions have outlived. */
export async function refreshCards(change: Change, ...actionIds: string[]): Promise<void> {
  const { db } = change;
  if (actionIds.length === 0) return;
  // Under the lock of a decision, so that a card which arrives as it is made is seen by one of the two.
  const actions = await db.$queryRaw<{ id: string; version: number }[]>`
    SELECT id, version FROM "Action" WHERE id = ANY(${actionIds}::uuid[]) ORDER BY id FOR NO KEY UPDATE`;
  const cards = await db.alert.findMany({
    where: { actionId: { in: actionIds }, kind: 'approval_card' },
    include: { deliveries: { where: POSTED } },
  });
  for (const { id, version } of actions)
    for (const card of cards.filter((each) => each.actionId === id && versionOffered(each) !== version))
      for (const delivery of card.deliveries) await queueUpdate(change, delivery, `${version}`, id);
}

export function findFlagState({ db, organizationId }: Reader, id: string): Promise<Breach | null> {
  return db.breach.findUnique({ where: { id, organizationId } });
}

/** Brings the messages that told of flags up to their snooze, or their end. */
export async function refreshFlagMessages(change: Change, breachIds: string[]): Promise<void> {
  if (!(await anybodyLinked(change))) return;
  const actionId = { in: (await listFlagActions(change, breachIds)).map(({ id }) => id) };
  for (const delivery of await change.db.delivery.findMany({ where: { ...POSTED, actionId } }))
    await queueUpdate(change, delivery, v7());
}
