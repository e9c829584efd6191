import type { Evidence } from '../../domain/actions/proposal.js';
import { balanceChange } from '../../domain/actions/reminders.js';
import { later, localDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { createDataset } from '../../domain/metrics/dataset.js';
import { queryFirst } from '../../integrations/sources/read-source.js';
import type { Settings } from '../../settings.js';
import { isForTool, type Outgoing } from '../../store/actions/deliveries.js';
import { confirmedAddress } from '../../store/contacts.js';
import { getEmployee } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import { listRecipients } from '../../store/recipients.js';
import type { Scope } from '../../store/scope.js';
import { sourceContext } from '../../store/sources/context.js';
import { employeeSources } from '../../store/sources/links.js';
import { loadAliases } from '../../store/subjects.js';
import { refusalOf } from '../../store/webhooks/sending.js';
import { recheckReply } from '../slack/asker.js';
import { recheckCard } from '../slack/cards.js';
import { activityPulse } from '../supervise.js';

/** Alerts that go to an approver's own account, or to where somebody asked or clicked. They hold nothing new of the data. */
const UNLISTED_RECIPIENTS = ['approval_waiting', 'card_update', 'unanswered'];

type Owed = NonNullable<Evidence['owed']>;

/** Asks the source itself: the client may have paid since the last run. Throws a Fault if no source can say. */
async function liveBalanceChange(scope: Scope, employeeId: string, owed: Owed): Promise<string | null> {
  const [{ settings }, { config }, aliases] = await Promise.all([
    getOrganization(scope),
    getEmployee(scope, employeeId),
    loadAliases(scope),
  ]);
  const date = later(owed.asOf, localDate(new Date(), settings.timeZone));
  const { records } = await queryFirst(
    await employeeSources(scope, config),
    (source) => sourceContext(scope, source, { date, settings, ...activityPulse() }),
    { kind: 'receivable' },
  ).catch((error: Error) => {
    throw error instanceof Fault
      ? new Fault('unavailable', `The balance could not be checked. ${error.message}`)
      : error;
  });
  const collection = { records: { receivable: records }, coverage: {}, files: [], notes: [] };
  return balanceChange(createDataset(collection, date, settings, aliases), owed);
}

/** What has changed since an action was proposed. `whole` ends the action, and not only this delivery of it. */
export async function recheck(
  scope: Scope,
  settings: Settings,
  delivery: Outgoing,
): Promise<{ reason: string; whole: boolean } | null> {
  const { action, alert, webhook, channel, recipient } = delivery;
  if (webhook) {
    const reason = await refusalOf(scope, delivery, webhook);
    return reason ? { reason, whole: false } : null;
  }
  if (alert && UNLISTED_RECIPIENTS.includes(alert.kind)) return null;
  // The gate's last look, under the lease, checks the tool.
  if (isForTool(delivery)) return null;
  // These go to a person by their own right, which they must still have.
  const own =
    alert?.kind === 'approval_card'
      ? { refusal: await recheckCard(scope, alert, recipient) }
      : await recheckReply(scope, settings, delivery);
  if (own) return own.refusal ? { reason: own.refusal, whole: false } : null;

  const owed = (action?.evidence as Evidence | undefined)?.owed;
  if (!action || !owed) {
    const listed = (await listRecipients(scope)).some((each) => each.channel === channel && each.address === recipient);
    return listed ? null : { reason: 'The recipient is not on the allowlist.', whole: false };
  }
  const confirmed = (await confirmedAddress(scope, owed.client)) === recipient;
  const reason = confirmed
    ? await liveBalanceChange(scope, action.employeeId, owed)
    : 'The address is no longer the confirmed billing contact.';
  return reason ? { reason, whole: true } : null;
}
