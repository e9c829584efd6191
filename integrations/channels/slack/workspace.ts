import type { webApi } from '@slack/bolt';
import type { SlackSetup } from '../../../domain/channel-setup.js';
import { Fault } from '../../../domain/errors.js';
import type { Membership } from '../../../domain/slack/who-may-ask.js';
import { slackClient } from './client.js';
import { errorCode, readFailure } from './failures.js';
import { escapeText, section } from './mrkdwn.js';

/** Somebody is waiting for each of these calls. */
const TIMEOUT_MS = 5000;

type User = NonNullable<webApi.UsersInfoResponse['user']>;

export interface Member {
  membership: Membership;
  name: string | undefined;
}

interface Place {
  channel: string;
  ts: string;
}

/** What Cadre asks of Slack beside deliveries. A failure that may pass throws an `unavailable` Fault. */
export interface Workspace {
  member(id: string, workspace: string): Promise<Member>;
  /** Null if Slack will not say. */
  channel(id: string): Promise<{ name: string | undefined; shared: boolean } | null>;
  react(message: Place, change: 'add' | 'remove', emoji: string): Promise<void>;
  /** Shows a line to one person alone. */
  whisper(to: { channel: string; member: string; thread: string }, text: string): Promise<void>;
}

function membershipOf(user: User, workspace: string): Membership {
  const { team_id = workspace, enterprise_user } = user;
  const belongs = team_id === workspace || enterprise_user?.teams?.includes(workspace);
  if (!belongs || user.is_stranger || user.deleted || user.is_bot) return 'outsider';
  return user.is_restricted || user.is_ultra_restricted ? 'guest' : 'member';
}

/** Null for a refusal, which asking again would not change. */
function refused(error: unknown): null {
  const { outcome, reason, ...rest } = readFailure(error);
  if (outcome === 'refused') return null;
  throw new Fault('unavailable', reason, { details: rest });
}

export function openWorkspace(setup: SlackSetup): Workspace {
  const client = (): webApi.WebClient => slackClient(setup, TIMEOUT_MS);
  return {
    async member(id, workspace) {
      const user = (await client().users.info({ user: id }).catch(refused))?.user;
      const name = user?.real_name || user?.profile?.real_name || user?.name;
      return { membership: user ? membershipOf(user, workspace) : 'unknown', name };
    },
    async channel(id) {
      try {
        const { channel = {} } = await client().conversations.info({ channel: id });
        const { name, is_shared, is_ext_shared, is_org_shared, is_pending_ext_shared } = channel;
        return { name, shared: Boolean(is_shared || is_ext_shared || is_org_shared || is_pending_ext_shared) };
      } catch (error) {
        // A stand-in for Slack's API may lack the method. The event's own word on sharing still counts.
        return errorCode(error) === 'unknown_method' ? { name: undefined, shared: false } : refused(error);
      }
    },
    async react({ channel, ts: timestamp }, change, name) {
      await client().reactions[change]({ channel, timestamp, name }).catch(refused);
    },
    async whisper({ channel, member: user, thread }, line) {
      const text = escapeText(line);
      const message = {
        channel,
        user,
        thread_ts: thread || undefined,
        text,
        blocks: [section(text)],
        parse: 'none' as const,
      };
      await client().chat.postEphemeral(message).catch(refused);
    },
  };
}
