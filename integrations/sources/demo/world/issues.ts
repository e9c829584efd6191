import { addDays, daysBetween, type IsoDate, isWeekday, type Span } from '../../../../domain/calendar.js';
import { type Agency, type Client, chance, cycle, STORY } from './agency.js';

const DAYS_APART = 3;
/** Keys count from this many issues before the anchor. */
const KEY_AT_ANCHOR = 600;
const VERBS = ['Design', 'Build', 'Review', 'Test', 'Fix'];
const THINGS = ['search', 'sign-in', 'the home page', 'payments', 'notifications', 'the data import', 'navigation'];

export interface Ticket {
  key: string;
  summary: string;
  type: 'Bug' | 'Task';
  client: Client;
  status: 'To Do' | 'In Progress' | 'Blocked' | 'Done';
  assignee: string;
  created: IsoDate;
  due: IsoDate;
}

/** The issues created in a span, as they stood at its end. */
export function tickets(agency: Agency, { from, to }: Span): Ticket[] {
  const today = daysBetween(agency.anchor, to);
  const first = Math.ceil(daysBetween(agency.anchor, from) / DAYS_APART);
  const serials = Array.from({ length: Math.floor(today / DAYS_APART) - first + 1 }, (_, index) => first + index);

  return agency.clients.flatMap((client) => {
    const team = agency.people.filter(({ clients }) => clients.includes(client.code));
    if (team.length === 0) return [];
    return serials.map((serial) => {
      const created = serial * DAYS_APART;
      const { due, blocked, done } = fateOf(client, created);
      const verb = cycle(VERBS, serial + client.name.length);
      const lead =
        blocked !== null && Math.abs(serial) % 4 !== 3 ? team.find(({ part }) => part === 'overloaded') : undefined;
      return {
        key: `${client.code}-${KEY_AT_ANCHOR + serial}`,
        summary: `${verb} ${cycle(THINGS, serial)}`,
        type: verb === 'Fix' ? 'Bug' : 'Task',
        client,
        status: statusOn(today, created, blocked, done),
        assignee: (lead ?? cycle(team, serial)).name,
        created: workingDay(addDays(agency.anchor, created), -1),
        due: workingDay(addDays(agency.anchor, due), 1),
      };
    });
  });
}

/** In days from the anchor. */
function fateOf({ code, part }: Client, created: number): { due: number; blocked: number | null; done: number } {
  const { createdFrom, createdTo, freedFrom } = STORY.blockedIssues;
  if (part === 'overruns' && createdFrom <= created && created <= createdTo) {
    return { due: created + 22, blocked: created + 9, done: freedFrom + Math.floor((created - createdFrom) / 2) };
  }
  const due = created + 7 + Math.floor(chance(code, 'due', created) * 12);
  const late = chance(code, 'late', created) < 0.08;
  return { due, blocked: null, done: due + (late ? 6 : -2) };
}

function statusOn(today: number, created: number, blocked: number | null, done: number): Ticket['status'] {
  if (today >= done) return 'Done';
  if (blocked !== null && today >= blocked) return 'Blocked';
  return today < created + 4 ? 'To Do' : 'In Progress';
}

function workingDay(date: IsoDate, step: 1 | -1): IsoDate {
  return isWeekday(date) ? date : workingDay(addDays(date, step), step);
}
