import { addDays, type IsoDate, monthOf } from '../../../domain/calendar.js';
import type { RecordKind } from '../../../domain/records.js';
import { agingDetail } from './files/aging.js';
import { budgetList, contactList, peopleList, timeOffList } from './files/lists.js';
import { balanceSheet, profitAndLoss } from './files/statements.js';
import { harvestTime, jiraIssues } from './files/trackers.js';
import type { Agency } from './world/agency.js';
import { booksOn } from './world/books.js';
import { budgets } from './world/budgets.js';
import { tickets } from './world/issues.js';
import { timeEntries } from './world/timesheets.js';

/** Every issue is done well within this many days, so no open one is left out. */
const JIRA_DAYS = 90;

/** The text of each file that an agency would have downloaded on the morning of a date, by name. Given a kind, of that one. */
export function downloadExports(agency: Agency, date: IsoDate, kind?: RecordKind): Record<string, string> {
  const { name } = agency;
  const history = { from: addDays(date, -agency.historyDays), to: date };
  const months = { from: `${monthOf(history.from)}-01`, to: date };
  const books = booksOn(agency, date);
  const files: Partial<Record<RecordKind, [name: string, write: () => string]>> = {
    ledger: ['profit-and-loss.csv', () => profitAndLoss(name, books, months)],
    balance: ['balance-sheet.csv', () => balanceSheet(name, books, months)],
    receivable: ['ar-aging-detail.csv', () => agingDetail(name, books.openInvoices, date)],
    time: ['harvest-time.csv', () => harvestTime(name, timeEntries(agency, { ...history, to: addDays(date, -1) }))],
    issue: ['jira.csv', () => jiraIssues(tickets(agency, { from: addDays(date, -JIRA_DAYS), to: date }))],
    capacity: ['people.csv', () => peopleList(agency)],
    time_off: ['time-off.csv', () => timeOffList(agency, history)],
    budget: ['budgets.csv', () => budgetList(budgets(agency, history))],
    contact: ['billing-contacts.csv', () => contactList(agency)],
  };
  const wanted = Object.entries(files).filter(([each]) => !kind || each === kind);
  return Object.fromEntries(wanted.map(([, [file, write]]) => [file, write()]));
}
