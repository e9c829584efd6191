import { ApplicationFailure, activityInfo } from '@temporalio/activity';
import { DAY_MS } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { escapeMarkdown } from '../../domain/report/markdown.js';
import { addressBeside } from '../../domain/slack/address.js';
import { openChannel } from '../../integrations/channels/index.js';
import { haltedSince } from '../../store/actions/safety.js';
import { finishEvent, settleEvent } from '../../store/slack/events.js';
import { findAnswer } from '../../store/slack/threads.js';
import { backoffMs } from '../supervise.js';
import type { Occasion } from './connect.js';

export type Mark = 'working' | 'done' | 'failed';

const LOOK_AGAIN_WITHIN_MS = 30_000;
const [WORKING, FAILED] = ['eyes', 'warning'];
const BROKEN = 'Something went wrong inside Cadre, and nothing was done. Please try again.';
const HELD_BACK = 'The kill switch is on, so my answer waits until an owner turns it off.';

/** A reaction and not a message, so that one question gives one post. */
export async function mark({ event, slack }: Occasion, state: Mark): Promise<void> {
  if (event.kind !== 'question' || !slack) return;
  if (state === 'failed') await slack.react(event, 'add', FAILED);
  await slack.react(event, state === 'working' ? 'add' : 'remove', WORKING);
}

/** Says a fixed line to the person alone. In their own conversation with Cadre it is a message, which lasts. */
async function tell({ event, slack }: Occasion, notice: string): Promise<void> {
  const { id: key, kind, channel, member, thread, ts, direct, createdAt } = event;
  if (!slack) return;
  // Slack shows nothing in a thread that has no replies yet.
  if (!direct || kind === 'click')
    return slack.whisper({ channel, member, thread: thread === ts ? '' : thread }, notice);

  const [sender, address] = [await openChannel(slack.setup), addressBeside(event)];
  if (activityInfo().attempt > 1 && (await sender.find?.(address, key, createdAt))?.outcome === 'sent') return;
  const result = await sender.send(address, {
    key,
    subject: '',
    body: escapeMarkdown(notice),
    format: 'answer',
    sender: '',
  });
  if (result.outcome === 'retry' || result.outcome === 'unclear') throw new Fault('unavailable', result.reason);
}

/** What became of it, once that is known. */
async function outcomeOf({ scope, event }: Occasion): Promise<{ notice: string | null; mark: Mark } | null> {
  if (!event.settledAt) {
    await settleEvent(scope, event.id, { notice: BROKEN });
    return { notice: BROKEN, mark: 'failed' };
  }
  if (!event.revisionId) return { notice: event.notice, mark: 'done' };

  const { ended, delivery } = await findAnswer(scope, event.revisionId);
  if (!ended || delivery?.status === 'sending') return null;
  if (delivery?.status === 'sent') return { notice: event.notice, mark: 'done' };
  if (delivery?.status === 'pending')
    return delivery.actionId && (await haltedSince(scope)) ? { notice: HELD_BACK, mark: 'done' } : null;
  const lead = delivery?.status === 'unknown' ? 'My answer may not have reached you.' : 'My answer was not sent.';
  return { notice: `${lead} ${delivery?.reason ?? ''}`.trim(), mark: 'failed' };
}

/** Waits until the answer has gone or cannot go, and tells the person what they would not see otherwise. */
export async function close(occasion: Occasion): Promise<Mark> {
  const { scope, event } = occasion;
  if (!event.dueAt) return 'done';
  const outcome = await outcomeOf(occasion);
  if (!outcome) {
    const nextRetryDelay = backoffMs(LOOK_AGAIN_WITHIN_MS);
    throw ApplicationFailure.create({
      type: 'retry',
      message: 'Not answered yet.',
      category: 'BENIGN',
      nextRetryDelay,
    });
  }
  // A day later it is no news, and Slack may be gone for good.
  if (outcome.notice && Date.now() - (event.settledAt?.getTime() ?? Date.now()) < DAY_MS)
    await tell(occasion, outcome.notice);
  await finishEvent(scope, event.id);
  return outcome.mark;
}
