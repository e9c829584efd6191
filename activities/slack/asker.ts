import { mayAsk, type Ruling } from '../../domain/slack/who-may-ask.js';
import type { Settings } from '../../settings.js';
import type { Outgoing } from '../../store/actions/deliveries.js';
import type { Scope } from '../../store/scope.js';
import { type ClearedChannel, listCleared } from '../../store/slack/cleared-channels.js';
import { findLinked, type LinkedPerson } from '../../store/slack/links.js';
import { findQuestionEvent } from '../../store/slack/threads.js';
import { connect, type Occasion } from './connect.js';

export interface Asker {
  person: LinkedPerson | null;
  cleared: ClearedChannel | undefined;
  /** Where they may hear an employee of that team. */
  ruling(teamId: string): Ruling;
}

/** Who is asking and who else can read, as Slack and PostgreSQL have it now. Nothing of it is cached. */
export async function lookUpAsker({ scope, settings, event, slack }: Occasion): Promise<Asker> {
  const { member, workspace, channel, direct } = event;
  const cleared = (await listCleared(scope, settings)).find((each) => each.channel === channel);
  const [person, who, place] = await Promise.all([
    findLinked(scope, member),
    slack?.member(member, workspace),
    cleared && slack?.channel(channel),
  ]);
  const facts = {
    membership: who?.membership ?? 'unknown',
    direct,
    cleared: cleared !== undefined,
    shared: event.shared || place?.shared !== false,
  };
  return {
    person,
    cleared,
    ruling: (teamId) =>
      mayAsk({ ...facts, link: !person ? 'none' : person.can('outputs.view', teamId) ? 'role' : 'no_role' }),
  };
}

/** Whether an answer may still go where it was to go. Null if no question from Slack caused it. */
export async function recheckReply(
  scope: Scope,
  settings: Settings,
  { action, recipient }: Outgoing,
): Promise<{ refusal: string | null } | null> {
  const event = action?.type === 'reply' && (await findQuestionEvent(scope, action.revisionId));
  if (!event) return null;
  const { answer, reason } = (await lookUpAsker(await connect(scope, settings, event))).ruling(action.teamId);
  if (answer === 'no') return { refusal: reason };
  const mayGo = answer === 'here' || recipient === event.member;
  return { refusal: mayGo ? null : 'It may no longer be shown in this channel. Ask me again.' };
}
