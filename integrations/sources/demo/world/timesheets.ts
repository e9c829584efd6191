import { daysBetween, daysOf, type IsoDate, isWeekday, type Span } from '../../../../domain/calendar.js';
import { type Agency, cycle, type Person, STORY, wobble } from './agency.js';
import { type Project, projectOn } from './projects.js';
import { leaveOf } from './time-off.js';

const CLIENT_TASKS = ['Development', 'Design', 'Development', 'Testing', 'Project Management', 'Design', 'Development'];
const INTERNAL_TASKS = ['Team Meetings', 'New Business', 'Admin', 'Learning'];
const PEAK_LOAD = 1.04;

export interface Entry {
  date: IsoDate;
  person: Person;
  /** Null for internal time, which is not billable. */
  project: Project | null;
  task: string;
  hours: number;
}

export function timeEntries(agency: Agency, span: Span): Entry[] {
  const [from, to] = [daysBetween(agency.anchor, span.from), daysBetween(agency.anchor, span.to)];
  const staff = agency.people.map((person) => ({ person, leave: leaveOf(person, from, to) }));

  return daysOf(span).flatMap((date, index) => {
    if (!isWeekday(date)) return [];
    const day = from + index;
    const projects = new Map(agency.clients.map((client) => [client.code, projectOn(agency, client, day)]));
    return staff
      .filter(({ person, leave }) => !forgets(person, day) && !leave.some((off) => off.first <= day && day <= off.last))
      .flatMap(({ person }) => workday(person, date, day, projects));
  });
}

function workday(person: Person, date: IsoDate, day: number, projects: Map<string, Project | null>): Entry[] {
  const dailyHours = person.weeklyHours / 5;
  const billable = dailyHours * loadOn(person, day) * wobble(0.08, person.name, 'hours', day);
  const variety = day + person.name.length;
  const tilt = wobble(0.4, person.name, 'split', day);

  const clientWork = person.clients.map((code, index, { length }) => {
    const share = length === 1 ? 1 : (index === 0 ? tilt : (length - tilt) / (length - 1)) / length;
    const task = cycle(CLIENT_TASKS, variety * 3 + index + Math.floor(day / 7));
    return { date, person, project: projects.get(code) ?? null, task, hours: quarters(billable * share) };
  });
  const hours = quarters(Math.max(0.5, dailyHours * 0.97 - billable));
  return [...clientWork, { date, person, project: null, task: cycle(INTERNAL_TASKS, variety), hours }];
}

function loadOn({ part, load }: Person, day: number): number {
  const { from, peak, to } = STORY.overload;
  if (part !== 'overloaded' || day < from || day > to) return load;
  return load + (PEAK_LOAD - load) * Math.min(1, (day - from) / (peak - from));
}

function forgets({ part }: Person, day: number): boolean {
  return part === 'forgets timesheets' && STORY.unlogged.from <= day && day <= STORY.unlogged.to;
}

function quarters(hours: number): number {
  return Math.round(hours * 4) / 4;
}
