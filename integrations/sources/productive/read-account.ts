import type { FoundAttachments } from '../../../domain/attachments/found.js';
import { addDays, earlier, type Span, within } from '../../../domain/calendar.js';
import { isLive } from '../../../domain/metrics/views/budget.js';
import { nameKey } from '../../../domain/names.js';
import type { RecordKind } from '../../../domain/records.js';
import type { AdapterContext, LiveQuery } from '../adapter.js';
import { byId } from '../live/lists.js';
import type { Api, Included } from './api.js';
import { budgetOf, type Project, projectsOf } from './budgets.js';
import { readFiles } from './files.js';
import { entriesFrom, type State, syncEntries } from './read-entries.js';
import {
  BOOKINGS,
  type Booking,
  DEALS,
  ENTRIES,
  type Entry,
  HOLIDAYS,
  type Holiday,
  PEOPLE,
  type Person,
  SERVICES,
  type Service,
} from './resources.js';
import type { Config, Scope, Secret } from './settings.js';

export type Context = AdapterContext<Secret, Scope, State>;

export interface Session {
  api: Api;
  config: Config;
  context: Context;
}

/** A list that the query has no use for is empty. */
export interface Account {
  config: Config;
  included: Included;
  span: Span;
  people: Person[];
  bookings: Booking[];
  holidays: Holiday[];
  /** Those in the scope, and those of them whose every entry was read. */
  projects: Project[];
  live: Project[];
  entries: Entry[];
  services: Service[];
  /** Or why they were not read. */
  files?: FoundAttachments | string;
}

/** Those who have left still count in the days before they left. */
async function readPeople(api: Api): Promise<Person[]> {
  const withStatus = (status: string): Promise<Person[]> =>
    api.list(PEOPLE, { 'filter[person_type]': '1', 'filter[status]': status });
  const people = [...(await withStatus('1')), ...(await withStatus('2'))];
  return [...new Map(people.map((person) => [person.id, person])).values()];
}

async function readProjects({ api, context: { date, scope } }: Session): Promise<Project[]> {
  const chosen = scope.projects.map(nameKey);
  const projects = projectsOf(await api.list(DEALS, { 'filter[type]': '2' }), api.included, date);
  return projects.filter(({ keys }) => chosen.length === 0 || chosen.some((key) => keys.includes(key)));
}

/** The entries of the span, and the earlier ones of the budgets that are still being spent. */
async function readTime(
  { api, context }: Session,
  { from }: Span,
  live: Project[],
  query?: LiveQuery,
): Promise<Pick<Account, 'entries' | 'services'>> {
  const state = query ? null : await syncEntries(api, await context.lastState(), from, context.date);
  if (state) context.keepState(state);
  const recent = state?.entries ?? (await entriesFrom(api, from));
  const deals = live.map(({ current }) => current.id);
  const older = await api.among(ENTRIES, 'deal_id', deals, { 'filter[before]': addDays(from, -1) });

  const entries = [...new Map([...recent, ...older].map((entry) => [entry.id, entry])).values()];
  const services = await api.among(
    SERVICES,
    'id',
    entries.flatMap(({ service }) => service ?? []),
  );
  const ofLive = new Set<string | null>(
    services.filter(({ deal }) => deal && deals.includes(deal)).map(({ id }) => id),
  );
  return { services, entries: entries.filter(({ date, service }) => date >= from || ofLive.has(service)).sort(byId) };
}

export async function readAccount(session: Session, query?: LiveQuery): Promise<Account> {
  const { api, config, context } = session;
  const { date, scope, settings } = context;
  const wants = (...kinds: RecordKind[]): boolean => !query || kinds.includes(query.kind);
  const span = query?.span ?? { from: addDays(date, -scope.days), to: date };
  const dates = { 'filter[after]': span.from, 'filter[before]': span.to };

  const projects = wants('time', 'budget') ? await readProjects(session) : [];
  const live = projects.filter((project) => {
    const budget = budgetOf(project, settings.timeZone);
    return budget && isLive(budget, date);
  });
  const time = wants('time') ? await readTime(session, span, live, query) : { entries: [], services: [] };

  const staff = wants('time', 'capacity', 'time_off') ? await readPeople(api) : [];
  const known = new Set(staff.map(({ id }) => id));
  const strangers = new Set(time.entries.flatMap(({ person }) => (person && !known.has(person) ? person : [])));
  const others = (await api.among(PEOPLE, 'id', [...strangers])).filter(({ id }) => strangers.has(id));

  const bookings = wants('time_off') ? await api.list(BOOKINGS, dates) : [];
  const holidays = wants('time_off') ? await api.list(HOLIDAYS, dates) : [];
  return {
    config,
    included: api.included,
    span: { ...span, to: earlier(span.to, date) },
    people: [...staff, ...others].sort(byId),
    bookings: bookings.filter(({ started_on, ended_on }) => started_on <= span.to && ended_on >= span.from),
    holidays: holidays.filter((holiday) => within(holiday.date, span)),
    projects,
    live,
    ...time,
    ...(scope.files && !query && { files: await readFiles(session, span.from) }),
  };
}
