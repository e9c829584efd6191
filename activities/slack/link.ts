import { Fault } from '../../domain/errors.js';
import { OUTSIDER, UNKNOWN_ASKER } from '../../domain/slack/who-may-ask.js';
import { inChange } from '../../store/audit/change.js';
import { settleEvent } from '../../store/slack/events.js';
import { redeemCode } from '../../store/slack/links.js';
import type { Occasion } from './connect.js';

const DEAD_CODE = 'That code has been used or has expired. Get a new one under My account in the portal.';

/** Links the sender of a code to the account that asked for it. */
export async function link({ scope, event, slack }: Occasion): Promise<void> {
  const { id, member, workspace } = event;
  const { membership = 'unknown', name: memberName } = (await slack?.member(member, workspace)) ?? {};
  if (membership === 'unknown') throw new Fault('forbidden', UNKNOWN_ASKER);
  if (membership === 'outsider') throw new Fault('forbidden', OUTSIDER);
  await inChange(scope, async (change) => {
    const user = await redeemCode(change, event, memberName);
    const notice = user
      ? `You are linked to the account of ${user.name}. Ask me here, and I will bring you what waits for your decision.`
      : DEAD_CODE;
    await settleEvent(change, id, { notice });
  });
}
