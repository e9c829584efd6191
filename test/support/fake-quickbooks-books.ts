// A company's books and QuickBooks' reports of them, in whole cents. It shares no code with the adapter.
import Papa from 'papaparse';
import { AGENCY, changedFiles } from './agency.js';

export interface Account {
  name: string;
  /** By `YYYY-MM`: a month's own postings, or the balance at its end. */
  own: Record<string, number>;
  children: Account[];
}

export interface OpenItem {
  date: string;
  type: string;
  number: string;
  customer: string;
  due: string;
  amount: number;
  open: number;
}

const GROUPS = {
  Income: 'Income',
  'Cost of Goods Sold': 'COGS',
  Expenses: 'Expenses',
  'Other Income': 'OtherIncome',
  'Other Expenses': 'OtherExpenses',
  Assets: 'TotalAssets',
  'Current Assets': 'CurrentAssets',
  'Bank Accounts': 'BankAccounts',
  'Accounts Receivable': 'AR',
  'Other Current Assets': 'OtherCurrentAssets',
  'Liabilities and Equity': 'TotalLiabilitiesAndEquity',
  Liabilities: 'Liabilities',
  Equity: 'Equity',
};
const BUCKETS = [
  'Current',
  '1 - 30 days past due',
  '31 - 60 days past due',
  '61 - 90 days past due',
  '91 or more days past due',
];

const cents = (text = '') => Math.round(Number(text.replace(/[$,]/g, '')) * 100);
const iso = (text: string) => text.replace(/(\d+)\/(\d+)\/(\d+)/, '$3-$1-$2');
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const money = (value: number, zero = '') => (value === 0 ? zero : (value / 100).toFixed(2));
const cells = (...values: string[]) => ({ ColData: values.map((value) => ({ value })) });
const meta = (pairs: object) => Object.entries(pairs).map(([Name, Value]) => ({ Name, Value }));
const rowsOf = (text: string) => Papa.parse<string[]>(text, { skipEmptyLines: true }).data.slice(3, -1);

function accountsOf(text: string): Account[] {
  const [header, ...rows] = rowsOf(text);
  const months = header.slice(1).filter((title) => title !== 'Total');
  const keys = months.map((title) =>
    new Date(`15 ${title.slice(0, 3)} ${title.slice(-4)} UTC`).toISOString().slice(0, 7),
  );
  const open: Account[] = [];
  for (const [name, ...figures] of rows) {
    const parent = open.findLastIndex((account) => name === `Total for ${account.name}`);
    if (parent >= 0) open[parent].children = open.splice(parent + 1);
    else
      open.push({
        name,
        own: Object.fromEntries(keys.map((key, index) => [key, cents(figures[index])])),
        children: [],
      });
  }
  return open.filter(({ name }) => name in GROUPS);
}

export type Books = ReturnType<typeof agencyBooks>;

export function agencyBooks(folder = AGENCY) {
  const files = changedFiles(folder);
  const items: OpenItem[] = rowsOf(files['ar-aging-detail.csv'])
    .slice(1)
    .filter(([label]) => !label)
    .map(([, date, type, number, customer, due, amount, open]) => ({
      ...{ type, number, customer },
      ...{ date: iso(date), due: iso(due), amount: cents(amount), open: cents(open) },
    }));
  const customers = [...new Set(items.map(({ customer }) => customer))].map((name, index) => ({
    Id: `${index + 1}`,
    FullyQualifiedName: name,
    Active: true,
    PrimaryEmailAddr: { Address: `${name.toLowerCase().replace(/\W/g, '')}@client.example` },
  }));
  const [ledger, balances] = [accountsOf(files['profit-and-loss.csv']), accountsOf(files['balance-sheet.csv'])];
  return { company: 'Harbor & Pine Studio', ledger, balances, items, customers, multicurrency: false };
}

function reportOf(ReportName: string, header: object, columns: object[], rows: object[], empty: boolean, options = {}) {
  const Option = meta({ ...options, NoReportData: `${empty}` });
  return {
    Header: { ReportName, Currency: 'USD', ...header, Option },
    Columns: { Column: columns },
    Rows: empty ? {} : { Row: rows },
  };
}

function monthsBetween(from: string, to: string) {
  const months = [];
  for (let start = from; start <= to; ) {
    const [year, month] = start.split('-').map(Number);
    const [last, next] = [0, 1].map((day) => new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10));
    months.push({ StartDate: start, EndDate: last < to ? last : to, ColKey: start.slice(0, 7) });
    start = next;
  }
  return months;
}

/** Given only `end_date` it reports up to `today`, as the real one does. */
export function statement(books: Books, name: string, query: Record<string, string>, today: string) {
  const isLedger = name === 'ProfitAndLoss';
  const [from, to] = query.start_date ? [query.start_date, query.end_date] : [`${today.slice(0, 4)}-01-01`, today];
  const months = monthsBetween(from, to);
  const byMonth = query.summarize_column_by === 'Month';
  function own({ own: figures }: Account) {
    const standing = (key: string) => Object.entries(figures).findLast(([month]) => month <= key)?.[1];
    const values = months.map(({ ColKey }) => (isLedger ? figures[ColKey] : standing(ColKey)) ?? 0);
    return [...(byMonth ? values : []), ...(isLedger ? [sum(values)] : byMonth ? [] : values.slice(-1))];
  }
  const total = (account: Account): number[] => {
    const below = account.children.map(total);
    return own(account).map((value, index) => value + sum(below.map((child) => child[index])));
  };
  function rowOf(account: Account) {
    const head = cells(account.name, ...own(account).map((value) => money(value)));
    if (account.children.length === 0 && !GROUPS[account.name]) return { type: 'Data', ...head };
    const Summary = cells(`Total ${account.name}`, ...total(account).map((value) => money(value, '0.00')));
    return {
      type: 'Section',
      group: GROUPS[account.name],
      Header: head,
      Rows: { Row: account.children.map(rowOf) },
      Summary,
    };
  }
  const accounts = isLedger ? books.ledger : books.balances;
  function result(group: string, label: string, ...parts: string[]) {
    const signed = accounts
      .filter((account) => parts.includes(account.name))
      .map((account) => total(account).map((value) => (account.name.endsWith('Income') ? value : -value)));
    const figures = own({ own: {} }).map((_, index) => money(sum(signed.map((row) => row[index])), '.00'));
    return { type: 'Section', group, Summary: cells(label, ...figures) };
  }
  const results = [
    result('GrossProfit', 'Gross Profit', 'Income', 'Cost of Goods Sold'),
    result('NetOperatingIncome', 'Net Operating Income', 'Income', 'Cost of Goods Sold', 'Expenses'),
    result('NetIncome', 'Net Income', ...accounts.map((account) => account.name)),
  ];
  const columns = [
    { ColTitle: '', ColType: 'Account', MetaData: meta({ ColKey: 'account' }) },
    ...[...(byMonth ? months : []), ...(isLedger || !byMonth ? [{ ColKey: 'total' }] : [])].map((column) => ({
      ColTitle: column.ColKey,
      ColType: 'Money',
      MetaData: meta(column),
    })),
  ];
  // The company's own preference, unless the request says otherwise.
  const header = { ReportBasis: query.accounting_method ?? 'Cash', StartPeriod: from, EndPeriod: to };
  const empty = accounts.every((account) => total(account).every((value) => value === 0));
  return reportOf(name, header, columns, [...accounts.map(rowOf), ...(isLedger ? results : [])], empty);
}

export function aging(books: Books, name: string, query: Record<string, string>, today: string) {
  const date = query.report_date ?? today;
  const items = books.items.filter((item) => item.date <= date);
  const bucketOf = (item: OpenItem) =>
    Math.min(4, Math.max(0, Math.ceil((Date.parse(date) - Date.parse(item.due || item.date)) / 86_400_000 / 30)));
  const column = (ColType: string) => (ColKey: string) => ({ ColTitle: ColKey, ColType, MetaData: meta({ ColKey }) });
  const report = (columns, rows) =>
    reportOf(name, { EndPeriod: date }, columns, rows, items.length === 0, { report_date: date });

  if (name === 'AgedReceivables') {
    const row = (label: string, some: OpenItem[]) => {
      const buckets = BUCKETS.map((_, index) =>
        sum(some.filter((item) => bucketOf(item) === index).map(({ open }) => open)),
      );
      return cells(label, ...[...buckets, sum(buckets)].map((value) => money(value)));
    };
    const names = [...new Set(items.map(({ customer }) => customer))];
    return report(
      [{ ColTitle: '', ColType: 'Customer' }, ...['current', '0', '1', '2', '3', 'total'].map(column('Money'))],
      [
        ...names.map((each) =>
          row(
            each,
            items.filter(({ customer }) => customer === each),
          ),
        ),
        { type: 'Section', group: 'GrandTotal', Summary: row('TOTAL', items) },
      ],
    );
  }

  const home = books.multicurrency ? '_home' : '';
  const totalRow = (label: string, some: OpenItem[]) =>
    cells(
      label,
      '',
      '',
      '',
      '',
      ...['amount', 'open'].map((field) => money(sum(some.map((item) => item[field])), '.00')),
    );
  const sections = BUCKETS.flatMap((title, index) => {
    const some = items.filter((item) => bucketOf(item) === index);
    const Row = some.map((item) => ({
      type: 'Data',
      ...cells(item.date, item.type, item.number, item.customer, item.due, money(item.amount), money(item.open)),
    }));
    const section = { type: 'Section', Header: cells(title, '', '', '', '', '', ''), Rows: { Row } };
    return some.length > 0 ? { ...section, Summary: totalRow(`Total for ${title}`, some) } : [];
  });
  return report(
    [
      ...['tx_date', 'txn_type', 'doc_num', 'cust_name', 'due_date'].map(column('String')),
      ...[`subt${home}_amount`, `subt${home}_open_bal`].map(column('Money')),
    ],
    [...sections.reverse(), { type: 'Section', Summary: totalRow('TOTAL', items) }],
  );
}
