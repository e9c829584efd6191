import type { TimeMapping } from '../../../../domain/organization-settings.js';
import type { TimeUnit } from '../cells/cell-reader.js';
import { flatLayout, type Matcher } from './flat-layout.js';
import type { Titles } from './header.js';
import { readTimeEntries, type TimeField } from './time-entries.js';

const SHARED: Titles<TimeField> = {
  client: ['Client'],
  project: ['Project'],
  task: ['Task', 'Activity'],
  billable: ['Billable'],
  amount: ['Billable Amount', 'Amount'],
  rate: ['Billable Rate', 'Hourly rate'],
  currency: ['Currency'],
};

function tracker(name: string, needed: Titles<TimeField>, optional = SHARED, unit: TimeUnit = 'hours'): Matcher {
  return flatLayout<TimeField>({
    name,
    kind: 'time',
    titles: { ...optional, ...needed },
    required: Object.keys(needed) as TimeField[],
    read: (table, header, cells) => readTimeEntries(table, header, cells, unit),
  });
}

export const TIME_TRACKERS: Matcher[] = [
  tracker('Harvest time report', {
    date: ['Date', 'Spent Date'],
    duration: ['Hours', 'Hours Rounded'],
    person: ['First Name'],
    lastName: ['Last Name'],
  }),
  // Clockify's decimal column is rounded, and sometimes wrong.
  tracker('Clockify time report', {
    date: ['Start Date'],
    duration: ['Duration (h)', 'Duration (decimal)'],
    person: ['User'],
  }),
  tracker('Toggl time report', { date: ['Start date'], duration: ['Duration'], person: ['User', 'Member'] }),
];

export function mappedTracker({ name, columns, unit }: TimeMapping): Matcher {
  const titles = Object.entries(columns).flatMap(([field, title]) => (title ? [[field, [title]]] : []));
  return tracker(`Time report (${name})`, Object.fromEntries(titles), {}, unit);
}
