import { addDays, daysOf, type IsoDate, type Month, monthOf, type Span } from '../../../../domain/calendar.js';
import { type Agency, STORY, wobble } from './agency.js';
import { monthlyFee } from './budgets.js';
import { type Invoice, invoices } from './invoices.js';

/** Accounts are paths from the top of their report. */
const ACCOUNTS = {
  checking: 'Assets:Current Assets:Bank Accounts:Operating Checking',
  savings: 'Assets:Current Assets:Bank Accounts:Reserve Savings',
  receivable: 'Assets:Current Assets:Accounts Receivable:Accounts Receivable (A/R)',
  opening: 'Liabilities and Equity:Equity:Opening Balance Equity',
  draws: 'Liabilities and Equity:Equity:Owner Distributions',
  projects: 'Income:Project Fees',
  retainer: 'Income:Retainers',
  hosting: 'Income:Hosting and Support',
};

/** Each cost's share of usual revenue, how far it varies, and the days of the month on which it is paid. */
const COSTS = [
  { account: 'Cost of Goods Sold:Delivery Payroll:Design', share: 0.125, spread: 0.01, days: [13, 28] },
  { account: 'Cost of Goods Sold:Delivery Payroll:Engineering', share: 0.215, spread: 0.01, days: [13, 28] },
  { account: 'Cost of Goods Sold:Freelancers', share: 0.045, spread: 0.35, days: [6, 20] },
  { account: 'Cost of Goods Sold:Cloud Hosting', share: 0.012, spread: 0.1, days: [3] },
  { account: 'Expenses:Management Salaries', share: 0.175, spread: 0, days: [13, 28] },
  { account: 'Expenses:Payroll Taxes and Benefits', share: 0.11, spread: 0.02, days: [5, 19] },
  { account: 'Expenses:Rent', share: 0.06, spread: 0, days: [1] },
  { account: 'Expenses:Software', share: 0.033, spread: 0.06, days: [8] },
  { account: 'Expenses:Marketing', share: 0.04, spread: 0.3, days: [22] },
  { account: 'Expenses:Insurance and Professional Fees', share: 0.025, spread: 0.15, days: [17] },
  { account: 'Expenses:Travel', share: 0.015, spread: 0.5, days: [24] },
];
const COST_SHARE = COSTS.reduce((sum, { share }) => sum + share, 0);
/** The books open this long before the earliest export begins, so that receivables have built up by then. */
const LEAD_IN_DAYS = 150;

export interface Posting {
  date: IsoDate;
  debit: string;
  credit: string;
  cents: number;
}

export interface Books {
  postings: Posting[];
  openInvoices: Invoice[];
}

export function monthsOf(span: Span): Month[] {
  return [...new Set(daysOf(span).map(monthOf))];
}

/** The books at the end of a day. They are double-entry, so the reports drawn from them agree. */
export function booksOn(agency: Agency, date: IsoDate): Books {
  const { anchor } = agency;
  const opened = `${monthOf(addDays(anchor, STORY.opens - agency.historyDays - LEAD_IN_DAYS))}-01`;
  const months = monthsOf({ from: opened, to: date > anchor ? date : anchor });
  const revenueCents = agency.clients.reduce((sum, client) => sum + monthlyFee(agency, client) * 100, 0);
  const issued = invoices(agency, months);

  const trading = [
    ...issued.flatMap(invoicePostings),
    ...months.flatMap((month) => outgoings(month, revenueCents)),
    payment(addDays(anchor, STORY.taxDrawOn), ACCOUNTS.draws, thousands(revenueCents * 0.25)),
  ];
  // Opening cash is whatever leaves the story's cover on the anchor day, wherever in the month that falls.
  const untilAnchor = trading.filter((posting) => posting.date <= anchor);
  const cash = revenueCents * COST_SHARE * STORY.cashCoverMonths - (balances(untilAnchor).get(ACCOUNTS.checking) ?? 0);
  const savings = thousands(revenueCents * 0.75);
  const opening = [
    { date: opened, debit: ACCOUNTS.checking, credit: ACCOUNTS.opening, cents: thousands(cash) - savings },
    { date: opened, debit: ACCOUNTS.savings, credit: ACCOUNTS.opening, cents: savings },
  ];

  return {
    postings: [...opening, ...trading].filter((posting) => posting.date <= date),
    openInvoices: issued.filter((invoice) => invoice.date <= date && date < invoice.paid),
  };
}

/** Debits less credits, by account. */
export function balances(postings: Posting[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { debit, credit, cents } of postings) {
    sums.set(debit, (sums.get(debit) ?? 0) + cents).set(credit, (sums.get(credit) ?? 0) - cents);
  }
  return sums;
}

function invoicePostings({ client, date, paid, cents }: Invoice): Posting[] {
  return [
    { date, debit: ACCOUNTS.receivable, credit: ACCOUNTS[client.engagement.kind], cents },
    { date: paid, debit: ACCOUNTS.checking, credit: ACCOUNTS.receivable, cents },
  ];
}

/** The owners draw the usual profit, so cash stays level for as long as clients pay. */
function outgoings(month: Month, revenueCents: number): Posting[] {
  const on = (day: number): IsoDate => addDays(`${month}-01`, day - 1);
  const costs = COSTS.flatMap(({ account, share, spread, days }) =>
    days.map((day) =>
      payment(on(day), account, (revenueCents * share * wobble(spread, account, on(day))) / days.length),
    ),
  );
  return [...costs, payment(on(21), ACCOUNTS.draws, thousands(revenueCents * (1 - COST_SHARE)))];
}

function payment(date: IsoDate, account: string, cents: number): Posting {
  return { date, debit: account, credit: ACCOUNTS.checking, cents: Math.round(cents) };
}

function thousands(cents: number): number {
  return Math.round(cents / 100_000) * 100_000;
}
