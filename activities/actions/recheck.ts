import { heartbeat } from '@temporalio/activity';
import type { Evidence } from '../../domain/actions/proposal.js';
import { balanceChange } from '../../domain/actions/reminders.js';
import { later, localDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { createDataset } from '../../domain/metrics/dataset.js';
import { createNameResolver, nameKey } from '../../domain/names.js';
import { querySource } from '../../integrations/sources/read-source.js';
import type { Outgoing } from '../../store/actions/deliveries.js';
import { getBlob } from '../../store/blobs.js';
import { listConnections } from '../../store/connections.js';
import { listContacts } from '../../store/contacts.js';
import { getEmployee } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import { listRecipients } from '../../store/recipients.js';
import type { Scope } from '../../store/scope.js';
import { loadAliases } from '../../store/subjects.js';

type Owed = NonNullable<Evidence['owed']>;

/** Asks the source itself: the client may have paid since the last run. Throws a Fault if no source can say. */
async function liveBalanceChange(scope: Scope, employeeId: string, owed: Owed): Promise<string | null> {
  const [{ settings }, { config }, connections, aliases] = await Promise.all([
    getOrganization(scope),
    getEmployee(scope, employeeId),
    listConnections(scope),
    loadAliases(scope),
  ]);
  const date = later(owed.asOf, localDate(new Date(), settings.timeZone));
  const context = { date, settings, heartbeat: () => heartbeat(), readUpload: (hash: string) => getBlob(scope, hash) };

  let cause = 'No source is connected.';
  for (const source of config.employee.sources.flatMap(
    ({ connection }) => connections.find(({ name }) => name === connection) ?? [],
  )) {
    try {
      const { records } = await querySource(source, context, { kind: 'receivable' });
      return balanceChange(
        createDataset(
          { records: { receivable: records }, coverage: {}, files: [], notes: [] },
          date,
          settings,
          aliases,
        ),
        owed,
      );
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      cause = error.message;
    }
  }
  throw new Fault('unavailable', `The balance could not be checked. ${cause}`);
}

async function isConfirmedContact(scope: Scope, { client }: Owed, email: string): Promise<boolean> {
  const current = nameKey(createNameResolver(await loadAliases(scope))('client', client));
  return (await listContacts(scope)).some((contact) => nameKey(contact.client) === current && contact.email === email);
}

/** What has changed since an action was proposed. `whole` ends the action, and not only this delivery of it. */
export async function recheck(
  scope: Scope,
  { action, alert, channel, recipient }: Outgoing,
): Promise<{ reason: string; whole: boolean } | null> {
  // A nudge goes to an approver's own account, which is on no allowlist.
  if (alert?.kind === 'approval_waiting') return null;
  const owed = (action?.evidence as Evidence | undefined)?.owed;
  if (!action || !owed) {
    const listed = (await listRecipients(scope)).some((each) => each.channel === channel && each.address === recipient);
    return listed ? null : { reason: 'The recipient is not on the allowlist.', whole: false };
  }
  const confirmed = await isConfirmedContact(scope, owed, recipient);
  const reason = confirmed
    ? await liveBalanceChange(scope, action.employeeId, owed)
    : 'The address is no longer the confirmed billing contact.';
  return reason ? { reason, whole: true } : null;
}
