import { addDays, localDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import type { Button } from '../../domain/slack/cards.js';
import { HOW_TO_LINK } from '../../domain/slack/who-may-ask.js';
import { editBreach, teamOfBreach } from '../../store/actions/breaches.js';
import { getAction, scopeOfRow } from '../../store/actions/listing.js';
import type { SlackEvent } from '../../store/generated/client.js';
import { getOrganization } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';
import { findLinked } from '../../store/slack/links.js';
import { makeDecision } from '../orchestration/decisions.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import type { Services } from '../services.js';

const NOT_LINKED = `Nothing was done, because I do not know you yet. ${HOW_TO_LINK}`;
const NOT_ALLOWED = 'Nothing was done, because your role does not allow this. An owner can give you one that does.';

const STATUS_AFTER = { approve: 'approved', reject: 'rejected', send_back: 'sent_back' };

async function snooze(scope: Scope, id: string, button: Button): Promise<void> {
  const today = localDate(new Date(), (await getOrganization(scope)).settings.timeZone);
  await editBreach(scope, id, { snooze: button === 'snooze_worse' ? 'worse' : addDays(today, 7), ifAwakeOn: today });
}

/** Does what a button asks, as the account that its presser has linked. Gives what they must be told, if anything. */
export async function actOnClick(services: Services, system: Scope, click: SlackEvent): Promise<string | null> {
  const button = click.button as Button;
  const [id = '', version = '0'] = (click.target as string).split('/');
  const person = await findLinked(system, click.member);
  if (!person) return NOT_LINKED;
  const isSnooze = button === 'snooze_week' || button === 'snooze_worse';
  const teamId = isSnooze
    ? (await teamOfBreach(system, id))?.teamId
    : (await scopeOfRow(system, 'action', id))?.scopeId;
  if (!teamId || !person.can('actions.approve', teamId)) return NOT_ALLOWED;

  const scope: Scope = { ...system, actor: { type: 'user', userId: person.id } };
  try {
    if (isSnooze) await snooze(scope, id, button).finally(() => dispatchDue(services, scope));
    else
      await makeDecision(services, scope, id, {
        decision: button,
        version: Number(version),
        note: click.text || undefined,
      });
    return null;
  } catch (error) {
    if (!(error instanceof Fault) || error.kind !== 'conflict') throw error;
    if (isSnooze) return error.message;
    const { status, decidedById } = await getAction(scope, id);
    if (decidedById !== person.id || status !== STATUS_AFTER[button]) return error.message;
    // Their own click again: a double click, or one whose process died before it had woken the hold.
    await dispatchDue(services, scope, id);
    return null;
  }
}
