import type { Budget, Contact } from '../../../../domain/records.js';
import { required } from '../cells/column.js';
import { quote } from '../cells/text.js';
import { refuseRow } from '../refusal.js';
import type { Row } from '../tables/table.js';
import { eachDataRow } from './data-rows.js';
import { startAndEnd } from './dated-row.js';
import { flatLayout, refuseEmpty } from './flat-layout.js';
import { withoutRepeats } from './repeats.js';

const CLIENT = ['Client', 'Client name', 'Customer'];
const MONTHLY = /\b(retainer|monthly|month)\b/i;

export const budgetList = flatLayout({
  name: 'Project budgets',
  kind: 'budget',
  titles: {
    project: ['Project', 'Project name'],
    client: CLIENT,
    amount: ['Budget', 'Budget amount'],
    start: ['Start date', 'Start'],
    end: ['End date', 'End'],
    currency: ['Currency'],
  },
  required: ['project', 'amount'],
  // A tracker's own budget report mixes budgets in hours with budgets in money.
  excludes: ['budget by', 'hours', 'duration'],
  async read(table, header, cells) {
    const { columns } = header;
    const titled = (pattern: RegExp): typeof header.all =>
      header.all.filter(({ keys }) => pattern.test(keys.at(-1) ?? ''));
    const types = titled(/^((project |budget |billing )?type|billing|(budget |billing )?period)$/);
    const switches = titled(/^(retainer|monthly)$/);
    const sums = [{ column: columns.amount, read: (row: Row) => cells.money(row, columns.amount)?.amount ?? null }];
    const budgets: Budget[] = [];
    await eachDataRow(table, header, { sums, typed: true }, (row) => {
      const { amount, currency } = required(cells.money, row, columns.amount);
      if (amount < 0) refuseRow(row.line, 'a budget cannot be negative. Correct it.');

      budgets.push({
        file: table.name,
        line: row.line,
        project: required(cells.name, row, columns.project),
        client: cells.name(row, columns.client),
        amount,
        currency: cells.currency(row, columns.currency) ?? columns.amount?.currency ?? currency,
        monthly:
          types.some((column) => MONTHLY.test(cells.text(row, column) ?? '')) ||
          switches.some((column) => cells.yesNo(row, column)),
        ...startAndEnd(row, columns, cells),
      });
    });
    if (budgets.length === 0) refuseEmpty();
    return withoutRepeats(budgets, ({ project }) => project);
  },
});

export const contactList = flatLayout({
  name: 'Billing contacts',
  kind: 'contact',
  titles: { client: CLIENT, email: ['Email', 'E-mail', 'Email address', 'Billing email'] },
  required: ['client', 'email'],
  // In a time report the address is the employee's.
  excludes: ['user', 'member', 'person', 'project', 'hours', 'duration', 'date'],
  async read(table, header, cells) {
    const records: Contact[] = [];
    await eachDataRow(table, header, { typed: true }, (row) => {
      const email = required(cells.name, row, header.columns.email);
      if (!/^[^\s@,;<>]+@[^\s@,;<>]+\.\p{L}{2,}$/u.test(email)) {
        refuseRow(row.line, `${quote(email)} is not one email address. Give each address its own row.`);
      }
      records.push({
        file: table.name,
        line: row.line,
        client: required(cells.name, row, header.columns.client),
        email,
      });
    });
    return { records };
  },
});
