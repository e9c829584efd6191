import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DateTime } from 'luxon';
import Papa from 'papaparse';
import { AGENCY } from './agency.js';
import type { JiraIssue } from './fake-jira.js';
import { type ProductiveAccount, productiveAccount } from './fake-productive.js';

const rowsOf = (folder: string, name: string) =>
  Papa.parse<Record<string, string>>(readFileSync(join(folder, name), 'utf8').replace('Labels,Labels', 'Labels,More'), {
    header: true,
    skipEmptyLines: true,
  }).data;
const cents = (amount: string) => Math.round(Number(amount.replaceAll(',', '')) * 100);

/** Those of the agency's people who do no client work. Productive has no field for that. */
export const NOT_DELIVERY = ['Kwame Fournier', 'Grant Wiśniewski'];

export function addPerson(account: ProductiveAccount, name: string, periods, fields = {}) {
  const [first_name, last_name] = name.split(' ');
  const staff = { hrm_type_id: 1, placeholder: false, agent: false, deactivated_at: null, archived_at: null };
  return account.add('people', {
    first_name,
    last_name,
    email: null,
    ...staff,
    availabilities: JSON.stringify(periods),
    ...fields,
  });
}

/** `total` is in cents. */
export function addBudget(account: ProductiveAccount, name: string, total: number, fields = {}) {
  const money = { currency: 'USD', currency_default: 'USD', budget_total: total, budget_total_default: total };
  const usual = { budget: true, deal_type_id: 2, suffix: null, closed_at: null, end_date: null, man_day_minutes: 480 };
  return account.add('deals', { name, date: '2026-08-17', ...usual, worked_time: 0, ...money, ...fields });
}

/** `price` is in cents. */
export function addService(account: ProductiveAccount, deal: string, price: number, fields = {}) {
  const money = { currency_default: 'USD', price, price_default: price, budget_total_default: price * 100 };
  const usual = { name: 'Delivery', billing_type_id: 2, unit_id: 1, quantity: '100.0', discount: null, markup: null };
  return account.add('services', { deal, ...usual, estimated_time: 0, ...money, ...fields });
}

export function addEntry(account: ProductiveAccount, person, service, date: string, time: number, fields = {}) {
  const usual = { billable_time: time, recognized_time: 0, approved: true, rejected: false, draft: false, cost: 0 };
  return account.add('time_entries', { person, service, date, time, ...usual, ...fields });
}

export function addAbsence(account: ProductiveAccount, person, started_on: string, ended_on: string, fields = {}) {
  const event = account.add('events', { name: 'Vacation', absence_type: 'time_off' });
  const whole = { booking_method_id: 2, percentage: 100, time: 120, total_time: 0, total_working_days: 0 };
  const state = { approved: true, rejected: false, canceled: false, draft: false };
  return account.add('bookings', { person, event, started_on, ended_on, ...whole, ...state, ...fields });
}

/** The agency's people, time off, budgets and time, as its Productive account would hold them. */
export function agencyInProductive(folder = AGENCY) {
  const account = productiveAccount();
  const ids = new Map<string, string>();
  const once = (key: string, make: () => string) => ids.get(key) ?? ids.set(key, make()).get(key);
  account.now = '2026-12-01T09:00:00.000+01:00';

  for (const row of rowsOf(folder, 'people.csv')) {
    const week = [...Array(5).fill(Number(row['Weekly hours']) / 5), 0, 0];
    const deactivated_at = row['End date'] ? `${row['End date']}T17:00:00.000+00:00` : null;
    const periods = [[row['Start date'], null, [...week, ...week], 31]];
    ids.set(row.Name, addPerson(account, row.Name, periods, { email: row.Email, deactivated_at }));
  }
  addPerson(account, 'Open Seat', [['2026-01-01', null, [8, 8, 8, 8, 8, 0, 0], 31]], { placeholder: true });
  addPerson(account, 'Client Contact', [], { hrm_type_id: 2, availabilities: null });
  for (const row of rowsOf(folder, 'time-off.csv'))
    addAbsence(account, ids.get(row.Name), row['First day'], row['Last day']);

  const place = (project: string, client: string) => ({
    project: account.add('projects', { name: project }),
    company: once(client, () => account.add('companies', { name: client })),
  });
  for (const row of rowsOf(folder, 'budgets.csv')) {
    const term = { date: row['Start date'], end_date: row['End date'] };
    ids.set(
      row.Project,
      addBudget(account, row.Project, cents(row.Budget), { ...term, ...place(row.Project, row.Client) }),
    );
  }
  addBudget(account, 'A pitch', 5_000_000, { budget: false });

  for (const row of rowsOf(folder, 'time.csv')) {
    const deal = once(row.Project, () =>
      addBudget(account, row.Project, 0, { deal_type_id: 1, ...place(row.Project, row.Client) }),
    );
    const billable = row['Billable?'] === 'Yes';
    const service = once(`${deal} ${row.Task} ${row['Billable Rate']}`, () =>
      addService(account, deal, cents(row['Billable Rate']), { name: row.Task, billing_type_id: billable ? 2 : 3 }),
    );
    const time = Number(row.Hours) * 60;
    const fields = { billable_time: billable ? time : 0, updated_at: `${row.Date}T05:00:00.000+01:00` };
    addEntry(account, ids.get(`${row['First Name']} ${row['Last Name']}`), service, row.Date, time, fields);
    account.table('deals').get(deal).worked_time += time;
  }
  account.now = '2026-12-15T06:00:00.000+01:00';
  return account;
}

const CATEGORIES = { 'To Do': 'new', 'In Progress': 'indeterminate', Done: 'done' };

/** The agency's issues, as its Jira site would hold them. */
export function agencyInJira(folder = AGENCY): Partial<JiraIssue>[] {
  const timeOf = (text: string) => DateTime.fromFormat(text, 'dd/LLL/yy h:mm a', { zone: 'utc', locale: 'en-US' });
  return rowsOf(folder, 'jira.csv').map((row) => ({
    key: row['Issue key'],
    summary: row.Summary,
    type: row['Issue Type'],
    status: row.Status,
    category: CATEGORIES[row['Status Category']],
    assignee: row.Assignee || null,
    created: timeOf(row.Created).toMillis(),
    updated: timeOf(row.Created).toMillis(),
    due: row['Due date'] ? timeOf(row['Due date']).toISODate() : null,
    flagged: Boolean(row['Custom field (Flagged)']),
  }));
}
