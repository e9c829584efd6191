import type { Capacity, TimeOff } from '../../../../domain/records.js';
import { required } from '../cells/column.js';
import { refuseRow } from '../refusal.js';
import { eachDataRow } from './data-rows.js';
import { checkOrder, startAndEnd } from './dated-row.js';
import { flatLayout, refuseEmpty } from './flat-layout.js';
import { withoutRepeats } from './repeats.js';

const PERSON = ['Name', 'Full name', 'Person', 'Employee'];
const HOURS_IN_A_WEEK = 168;

export const peopleList = flatLayout({
  name: 'People list',
  kind: 'capacity',
  titles: {
    person: PERSON,
    email: ['Email', 'E-mail', 'Email address'],
    hours: ['Weekly hours', 'Hours per week', 'Hours/week', 'Weekly capacity'],
    delivery: ['Delivery', 'Delivery staff'],
    start: ['Start date', 'Start'],
    end: ['End date', 'End'],
  },
  required: ['person', 'hours'],
  async read(table, header, cells) {
    const { columns } = header;
    const people: Capacity[] = [];
    await eachDataRow(table, header, { sums: [{ column: columns.hours, read: cells.hours }], typed: true }, (row) => {
      const weeklyHours = required(cells.hours, row, columns.hours);
      if (weeklyHours < 0 || weeklyHours > HOURS_IN_A_WEEK)
        refuseRow(row.line, `a week cannot have ${weeklyHours} hours. Correct it.`);

      people.push({
        file: table.name,
        line: row.line,
        person: required(cells.name, row, columns.person),
        email: cells.name(row, columns.email),
        weeklyHours,
        delivery: columns.delivery ? required(cells.yesNo, row, columns.delivery) : false,
        ...startAndEnd(row, columns, cells),
      });
    });
    if (people.length === 0) refuseEmpty();
    const inTurn = (a: Capacity, b: Capacity): boolean => endsBefore(a, b) || endsBefore(b, a);
    return { ...withoutRepeats(people, ({ person }) => person, inTurn), lacks: columns.delivery ? [] : ['delivery'] };
  },
});

function endsBefore({ end }: Capacity, { start }: Capacity): boolean {
  return end !== null && start !== null && end < start;
}

export const timeOffList = flatLayout({
  name: 'Time off list',
  kind: 'time_off',
  titles: { person: PERSON, first: ['First day', 'First day off'], last: ['Last day', 'Last day off'] },
  required: ['person', 'first', 'last'],
  async read(table, header, cells) {
    const { columns } = header;
    const records: TimeOff[] = [];
    await eachDataRow(table, header, { typed: true }, (row) => {
      const [first, last] = [required(cells.date, row, columns.first), required(cells.date, row, columns.last)];
      checkOrder(row, first, last);
      records.push({
        file: table.name,
        line: row.line,
        person: required(cells.name, row, columns.person),
        first,
        last,
      });
    });
    return { records };
  },
});
