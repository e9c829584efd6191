import fc from 'fast-check';
import { DateTime } from 'luxon';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { agencyFile, csv, read, recordsOf, refusalOf, rowsOf } from '../../support/exports.js';

const NUMBERS = {
  plain: (cell) => cell,
  european: (cell) => cell.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')),
  spaced: (cell) => cell.replaceAll(',', '\u202f').replace('.', ','),
  brackets: (cell) => cell.replace(/^-(.*)/, '($1)'),
  trailingMinus: (cell) => cell.replace(/^-(.*)/, '$1−'),
};
const savings = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t'),
  numbers: fc.constantFrom(...Object.keys(NUMBERS)),
  dates: fc.constantFrom(
    'yyyy-MM-dd',
    'M/d/yyyy',
    'dd/MM/yyyy',
    'dd.MM.yy',
    'd MMM yyyy',
    'MMMM d, yyyy',
    'yyyy/M/d',
    'ccc d-MMM-yy HH:mm',
  ),
  yes: fc.constantFrom(['Yes', 'No'], ['TRUE', 'FALSE'], ['y', 'n'], ['1', '0']),
  above: fc.constantFrom('', 'sep=;\n', 'Weekly export\n\n'),
  lineEnd: fc.constantFrom('\r\n', '\n', '\r'),
  encoding: fc.constantFrom('plain', 'utf8', 'utf16le'),
  padded: fc.boolean(),
  emptyEdges: fc.boolean(),
});

function resave(rows, { delimiter, numbers, dates, yes, above, lineEnd, encoding, padded, emptyEdges }) {
  const respell = (cell) => {
    const date = DateTime.fromFormat(cell, cell.includes('/') ? 'MM/dd/yyyy' : 'yyyy-MM-dd');
    if (date.isValid) return date.toFormat(dates, { locale: 'en-US' });
    if (/^[-$\d,]+\.\d\d$/.test(cell)) return NUMBERS[numbers](cell);
    return { Yes: yes[0], No: yes[1] }[cell] ?? cell;
  };
  const cells = rows.map((row) => row.map((cell) => (padded ? ` ${respell(cell)} ` : respell(cell))));
  const table = emptyEdges
    ? cells.flatMap((row, index) => [['', ...row, ''], ...(index === 6 ? [['', '']] : [])])
    : cells;
  const text = above + csv(table, delimiter).replaceAll('\r\n', lineEnd);
  return encoding === 'plain' ? text : Buffer.from(`\ufeff${text}`, encoding);
}

test.each(['profit-and-loss', 'balance-sheet', 'ar-aging-detail', 'time', 'jira', 'people', 'time-off', 'budgets'])(
  '%s gives the same records however it is saved',
  async (name) => {
    const rows = rowsOf(agencyFile(`${name}.csv`)).slice(0, 60);
    const clean = await recordsOf(csv(rows));
    await fc.assert(
      fc.asyncProperty(savings, async (saving) => {
        expect(await recordsOf(resave(rows, saving))).toEqual(clean);
      }),
      { seed: 1, numRuns: 15 },
    );
  },
);

const harvest = (...rows) => `DATE;hours;First name;Last name\n${rows.map((row) => `${row};Ada;Ng\n`).join('')}`;

test('one date settles the order of all those before it, whatever the setting', async () => {
  const entries = await recordsOf(harvest('03/04/2026;1', '13/04/2026;1'), { dateOrder: 'month-first' });
  expect(entries.map(({ date }) => date)).toEqual(['2026-04-03', '2026-04-13']);
});

test('a weekday settles the order', async () => {
  expect(await recordsOf(harvest('Fri 03/04/2026;1'))).toMatchObject([{ date: '2026-04-03' }]);
});

test('dates that the file leaves open take the setting, or are refused by name', async () => {
  const text = harvest('03/04/2026;1');
  expect(await recordsOf(text, { dateOrder: 'day-first' })).toMatchObject([{ date: '2026-04-03' }]);
  expect(await recordsOf(text, { dateOrder: 'month-first' })).toMatchObject([{ date: '2026-03-04' }]);
  expect(await refusalOf(text)).toMatch(/"03\/04\/2026" in row 2 is ambiguous.*cadre settings dateOrder day-first/);
});

test('dates in both orders leave the others unreadable', async () => {
  expect(await refusalOf(harvest('04/13/2026;1', '03/04/2026;1', '14/04/2026;1'))).toMatch(
    /row 2 and .* row 4 .* row 3 could mean two things/,
  );
});

test('a decimal mark is settled by the file, else the setting, else refused', async () => {
  const text = 'Project;Budget\nSite;1.234\n';
  expect(await recordsOf(`${text}App;10,5\n`)).toMatchObject([{ amount: 1234 }, { amount: 10.5 }]);
  expect(await recordsOf(text, { decimalMark: 'comma' })).toMatchObject([{ amount: 1234 }]);
  expect(await refusalOf(text)).toMatch(/"1.234" in row 2 is ambiguous.*cadre settings decimalMark comma/);
  expect(await recordsOf('Project,Budget\nSite,"84,500"\n')).toMatchObject([{ amount: 84500 }]);
});

test('round amounts between semicolons are in thousands, unless the setting says otherwise', async () => {
  const text = 'Project;Budget\nSite;84.500\nApp;9.000\n';
  expect(await recordsOf(text)).toMatchObject([{ amount: 84500 }, { amount: 9000 }]);
  expect(await recordsOf(text, { decimalMark: 'point' })).toMatchObject([{ amount: 84.5 }, { amount: 9 }]);
});

test('months that a spreadsheet renamed in its own language are read', async () => {
  const text = agencyFile('profit-and-loss.csv');
  const renamed = text
    .replace(',May 2026,', ',Mai 26,')
    .replace('July 2026', 'juil.-26')
    .replace('August 2026', 'août-26')
    .replace('October 2026', 'okt-26');
  expect(await recordsOf(renamed)).toEqual(await recordsOf(text));
  expect(await recordsOf(harvest('03. Mrz 26;1', '4-dic-26;1'))).toMatchObject([
    { date: '2026-03-03' },
    { date: '2026-12-04' },
  ]);
  expect(await refusalOf(harvest('3 jui 2026;1'))).toMatch(/Row 2/);
});

test('a space between the separator and a quote, and mixed line ends, are read', async () => {
  expect(await recordsOf('Project, Budget\r\nSite, "€1,200.50"\nApp, "3.00 GBP"\r\n')).toMatchObject([
    { amount: 1200.5, currency: 'EUR' },
    { amount: 3, currency: 'GBP' },
  ]);
});

test('a name in a legacy encoding is refused, not garbled', async () => {
  expect(await refusalOf(Buffer.from(agencyFile('budgets.csv'), 'latin1'))).toMatch(/Row 6: .*not UTF-8.*CSV UTF-8/);
});

test('names lose control characters and are capped', async () => {
  const [first, second] = await recordsOf(`Project,Budget\n"\u001b[31mCafe\u0301\0\n site",1\n${'x'.repeat(5000)},2\n`);
  expect([first.project, second.project.length]).toEqual(['Café site', 300]);
});

test('no damage to a file makes reading throw', async () => {
  const texts = ['profit-and-loss', 'ar-aging-detail', 'balance-sheet', 'people'].map((name) =>
    agencyFile(`${name}.csv`),
  );
  const damage = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('"', ',', '\n', '1e999', '\nTotal for Income\n'),
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...texts), fc.nat(3000), fc.nat(200), damage, async (text, at, length, junk) => {
      const { files } = await read({ file: text.slice(0, at) + junk + text.slice(at + length) });
      expect(files).toHaveLength(1);
    }),
    { seed: 4, numRuns: 80 },
  );
});

test.each([
  ['old Mac line ends', (text) => text.replace(/\r?\n/g, '\r')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['spaces before quotes', (text) => Papa.unparse(rowsOf(text), { delimiter: ', ', quotes: true })],
])('a long file with %s is the same across the parts in which it is parsed', async (_, resaved) => {
  const time = agencyFile('time.csv').replaceAll('Lumora Audit F', '"Lumora, ""Audit"" F"');
  expect((await read({ time: resaved(time) })).records).toEqual((await read({ time })).records);
});
