import { snoozeOf } from '../../domain/actions/breaches.js';
import type { Draft, Evidence } from '../../domain/actions/proposal.js';
import { localDate } from '../../domain/calendar.js';
import { approvalCard, type Card, flagCard } from '../../domain/slack/cards.js';
import type { Message } from '../../integrations/channels/channel.js';
import { namesOf } from '../../store/actions/approvers.js';
import { type DetailedAction, getAction, listActions } from '../../store/actions/listing.js';
import type { DatedVerdict } from '../../store/actions/states.js';
import type { Action, Alert } from '../../store/generated/client.js';
import type { Reader } from '../../store/scope.js';
import { anybodyLinked, findFlagState, versionOffered } from '../../store/slack/cards.js';
import { findLinked } from '../../store/slack/links.js';

/** A held action's draft, for its approver. It shows the draft even after an edit, since that is what was offered. */
export async function approvalMessage(reader: Reader, alert: Alert): Promise<Omit<Message, 'key'>> {
  const [action] = (await listActions(reader, { id: alert.actionId as string })) as [DetailedAction];
  const { deliveries, decidedById, employee } = action;
  const shown = {
    ...action,
    evidence: action.evidence as unknown as Evidence,
    recipients: deliveries.flatMap(({ channel, recipient }) =>
      channel === 'dashboard' ? [] : `${recipient} (${channel === 'slack' ? 'Slack' : channel})`,
    ),
    reasons: (action.verdicts as unknown as DatedVerdict[]).find(({ outcome }) => outcome === 'hold')?.reasons ?? [],
    edited: action.edit !== null,
    decidedBy: (await namesOf(reader, [decidedById]))(decidedById)?.name,
  };
  return {
    ...(action.draft as unknown as Draft),
    format: action.type === 'reminder' ? 'letter' : 'markdown',
    sender: employee.name,
    card: approvalCard(shown, versionOffered(alert)),
  };
}

/** Why a card may no longer be sent. */
export async function recheckCard(reader: Reader, alert: Alert, member: string): Promise<string | null> {
  const { version, teamId } = await getAction(reader, alert.actionId as string);
  if (version !== versionOffered(alert)) return 'It no longer waits for a decision.';
  const allowed = (await findLinked(reader, member))?.can('actions.approve', teamId);
  return allowed ? null : 'That member of Slack may no longer decide it.';
}

/** The buttons under a flag. The message that tells of its end has none. */
export async function cardOfFlag(reader: Reader, { type, key }: Action, timeZone: string): Promise<Card | undefined> {
  const [id = '', event] = key.split('/');
  const flag =
    type === 'flag' && event !== 'cleared' && (await anybodyLinked(reader)) && (await findFlagState(reader, id));
  if (!flag) return undefined;
  return flagCard(id, {
    cleared: flag.closedOn !== null,
    snooze: snoozeOf(flag, localDate(new Date(), timeZone)),
    by: (await namesOf(reader, [flag.snoozedById]))(flag.snoozedById)?.name,
  });
}
