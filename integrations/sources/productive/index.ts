import type { Collection, RecordKind } from '../../../domain/records.js';
import type { LiveQuery, SourceAdapter, SourceHealth } from '../adapter.js';
import { addList, emptyCollection, type Row } from '../live/lists.js';
import { NAME, openApi } from './api.js';
import { budgetOf, missingBudgets } from './budgets.js';
import { type Account, type Context, readAccount, type Session } from './read-account.js';
import { type State, stateSchema } from './read-entries.js';
import { MEMBERSHIPS } from './resources.js';
import { type Config, configSchema, type Scope, type Secret, scopeSchema, secretSchema } from './settings.js';
import { absencesOf, deliveryNotes, holidaysOf, namesOf, stintsOf } from './staff.js';
import { missingTime, timeOf } from './time.js';

const LISTS = { time: 'time entries', capacity: 'people', time_off: 'time off', budget: 'budgets' };
type Kind = keyof typeof LISTS;

export const productiveAdapter: SourceAdapter<Config, Session, Account, Secret, Scope, State> = {
  metadata: {
    type: 'productive',
    label: NAME,
    description: 'People, time off, time entries and budgets. It takes a read-only API token.',
    kinds: Object.keys(LISTS) as RecordKind[],
    config: configSchema,
    secret: secretSchema,
    scope: scopeSchema,
    state: stateSchema,
  },
  connect: async (config, context) => ({ config, context, api: openApi(config, context) }),
  healthCheck,
  fetch: readAccount,
  transform: async (account, context, query) => collectionOf(account, context, query),
};

/** Productive answers this for any organization id, so the ids are compared here. */
async function healthCheck({ api, config: { organizationId } }: Session): Promise<SourceHealth> {
  const memberships = await api.list(MEMBERSHIPS);
  if (!memberships.some(({ organization }) => organization === organizationId))
    return { ok: false, message: "The token's owner is not in that organization. Check the organization ID." };
  return { ok: true, message: `Connected to ${api.included('organizations', organizationId)?.name ?? NAME}` };
}

function collectionOf(
  account: Account,
  { date, settings: { timeZone }, scope }: Context,
  query?: LiveQuery,
): Collection {
  const { config, people, projects, bookings, holidays, included, span } = account;
  const collection = emptyCollection();
  function give<Given extends Kind>(
    kind: Given,
    rows: Row<Given>[],
    notes: string[],
    refusal?: string | null | false,
  ): void {
    if (query && query.kind !== kind) return;
    const name = `${NAME} ${LISTS[kind]}`;
    collection.notes.push(...(refusal ? [refusal] : notes).map((message) => ({ source: name, message })));
    if (refusal) collection.files.push({ name, status: 'skipped', layout: null, kind, records: 0, reason: refusal });
    else addList(collection, kind, { name, rows, asOf: date, spans: kind === 'time' ? [span] : [] });
  }

  const stints = stintsOf(people, config.notDelivery, timeZone);
  const capacity = stints.map(({ personId, calendarId, ...row }) => row);
  const noHours = "It shows nobody's working hours. Set them in Productive, or use an admin's token.";
  give('capacity', capacity, deliveryNotes(stints, config.notDelivery), stints.length === 0 && noHours);
  give('time_off', [...absencesOf(stints, bookings, included), ...holidaysOf(stints, holidays)], []);

  const entries = account.entries.filter((entry) => entry.date <= span.to);
  const timesheets = { ...account, people: namesOf(people) };
  const time = timeOf({ ...timesheets, entries });
  // Time is logged against budgets, so a token that is shown none is not shown everyone's time either.
  const noBudgets = projects.length === 0 && scope.projects.length === 0;
  const unchecked = "It shows this token no budget, so other people's time may be hidden too. Use an admin's token.";
  give('time', time.rows, time.notes, noBudgets ? unchecked : missingTime(account.live, timesheets));

  const budgets = projects.flatMap((project) => budgetOf(project, timeZone) ?? []);
  give('budget', budgets, [], missingBudgets(projects, scope.projects));
  if (typeof account.files === 'string')
    collection.notes.push({ source: `${NAME} attachments`, message: account.files });
  else if (account.files) collection.attachments = account.files;
  return collection;
}
