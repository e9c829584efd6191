import { addDays, type IsoDate, monthOf } from '../../../domain/calendar.js';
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

/** The text of each file that an agency would have downloaded on the morning of a date, by name. */
export function downloadExports(agency: Agency, date: IsoDate): Record<string, string> {
  const { name } = agency;
  const history = { from: addDays(date, -agency.historyDays), to: date };
  const months = { from: `${monthOf(history.from)}-01`, to: date };
  const books = booksOn(agency, date);
  return {
    'profit-and-loss.csv': profitAndLoss(name, books, months),
    'balance-sheet.csv': balanceSheet(name, books, months),
    'ar-aging-detail.csv': agingDetail(name, books.openInvoices, date),
    'harvest-time.csv': harvestTime(name, timeEntries(agency, { ...history, to: addDays(date, -1) })),
    'jira.csv': jiraIssues(tickets(agency, { from: addDays(date, -JIRA_DAYS), to: date })),
    'people.csv': peopleList(agency),
    'time-off.csv': timeOffList(agency, history),
    'budgets.csv': budgetList(budgets(agency, history)),
    'billing-contacts.csv': contactList(agency),
  };
}
