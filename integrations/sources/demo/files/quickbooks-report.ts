import { formatDate, type IsoDate } from '../../../../domain/calendar.js';
import { csv, type Row } from './csv.js';

interface Frame {
  title: string;
  company: string;
  period: string;
  /** The day of the download. */
  date: IsoDate;
  /** Agings state none. */
  basis?: 'Accrual Basis';
}

/** Puts QuickBooks' title lines and footer around a table, and pads every row that is not empty. */
export function quickBooksReport({ title, company, period, date, basis }: Frame, table: Row[]): string {
  const weekday = new Date(date).toLocaleDateString('en-US', { weekday: 'long', timeZone: 'UTC' });
  const footer = `${basis ?? ''} ${weekday}, ${formatDate(date)} 06:00 AM GMTZ`;
  const rows = [[title], [company], [period], [], ...table, [], [], [], [footer]];
  const header = table[0] ?? [];
  return csv(rows.map((row) => (row.length === 0 ? row : header.map((_, column) => row[column] ?? ''))));
}

/** An account's path, and its cents in each column. */
export interface AccountLine {
  path: string[];
  cents: number[];
}

export function columnSums(lines: AccountLine[], columns: number): number[] {
  return Array.from({ length: columns }, (_, column) =>
    lines.reduce((sum, { cents }) => sum + (cents[column] ?? 0), 0),
  );
}

/** Accounts as a download lists them: unindented, each group between its name and its `Total for` row. */
export function accountRows(lines: AccountLine[], cells: (cents: number[], isTotal: boolean) => Row): Row[] {
  return [...new Set(lines.map(({ path }) => path[0] ?? ''))].flatMap((name) => {
    const group = lines.filter(({ path }) => path[0] === name);
    const sums = columnSums(group, group[0]?.cents.length ?? 0);
    if (group.every(({ path }) => path.length === 1)) return [[name, ...cells(sums, false)]];
    const children = group.map(({ path, cents }) => ({ path: path.slice(1), cents }));
    return [[name], ...accountRows(children, cells), [`Total for ${name}`, ...cells(sums, true)]];
  });
}
