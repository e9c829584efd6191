import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { agencyFile, read, recordsOf, refusalOf, rowsOf } from '../../support/exports.js';
import { workbook } from '../../support/workbook.js';

const pnl = agencyFile('profit-and-loss.csv');
const sheet = (rows) => workbook([{ name: 'Sheet1', rows }]);
const TOGGL = ['User', 'Start date', 'Duration', 'Billable', 'Amount'];

/** The profit and loss, with each figure written by `posting` or by `sum`. */
function pnlSheet(posting, sum) {
  const cellOf = (cell, index, row) => {
    if (!/\.\d\d$/.test(cell)) return cell;
    const isSum = index === row.length - 1 || /^(Total for|Gross|Net) /.test(row[0]);
    return (isSum ? sum : posting)(Number(cell.replace(/[$,]/g, '')));
  };
  return sheet(rowsOf(pnl).map((row) => row.map(cellOf)));
}

test.each([
  ['float noise', (value) => value, (value) => ({ formula: 'B7+B8', value: value + 3e-10 })],
  ['formulas with no results', (value) => value, () => ({ formula: 'B7+B8' })],
  [
    'amounts as formulas and zero for every result',
    (value) => ({ formula: `${value}`, value: 0 }),
    () => ({ formula: '(B7)+(B8)', value: 0 }),
  ],
])('a report with %s gives the records of its CSV', async (_, posting, sum) => {
  expect(await recordsOf(pnlSheet(posting, sum))).toEqual(
    (await recordsOf(pnl)).map((line) => ({ ...line, currency: null })),
  );
});

test('a saved result that is wrong refuses the report', async () => {
  expect(
    await refusalOf(
      pnlSheet(
        (value) => value,
        (value) => ({ formula: 'B7', value: value + 1 }),
      ),
    ),
  ).toContain('does not add up');
});

test('dates, durations and numbers are taken as stored', async () => {
  const rows = [[], TOGGL, ['Ada', { date: 46357.75 }, { duration: 26.5 / 24 }, 1, 1.234]];
  expect((await read({ book: sheet(rows) })).records.time).toMatchObject([
    { line: 3, date: '2026-12-01', hours: 26.5, billable: true, amount: 1.234 },
  ]);
});

test("a library's workbook is read, with its booleans", async () => {
  const date = { value: new Date('2026-12-01'), format: 'dd/mm/yyyy' };
  const book = await writeXlsxFile([TOGGL, ['Ada', date, { value: 0.0625, format: 'h:mm:ss' }, false, 5]]).toBuffer();
  expect(await recordsOf(book)).toMatchObject([{ date: '2026-12-01', hours: 1.5, billable: false }]);
});

test.each([
  [{ error: '#REF!' }, '"#REF!" under Amount'],
  [{ formula: 'C2*100' }, 'Amount holds a formula with no saved result'],
])('a cell of %j is not taken for an empty one', async (cell, message) => {
  expect(await refusalOf(sheet([TOGGL, ['Ada', '2026-12-01', 1, 'Yes', cell]]))).toContain(`Row 2: ${message}`);
});

test('each visible sheet is a table', async () => {
  const book = workbook([
    { name: 'R&D', rows: rowsOf(agencyFile('people.csv')) },
    { name: 'Old', state: 'hidden', rows: rowsOf(agencyFile('time-off.csv')) },
    { name: 'Blank', rows: [] },
    { name: 'Budgets', rows: rowsOf(agencyFile('budgets.csv')) },
  ]);
  expect((await read({ 'a.xlsx': book })).files).toMatchObject([
    { name: 'a.xlsx [R&D]', records: 14 },
    { name: 'a.xlsx [Budgets]', records: 9 },
  ]);
});

test('a workbook that is cut short, unpacks past the limit or spans too many cells is refused', async () => {
  const sheets = [{ name: 'Sheet1', rows: [TOGGL] }];
  expect(await refusalOf(workbook(sheets).subarray(0, 500))).toContain('cut short or damaged');
  const swollen = workbook(sheets);
  const firstEntry = swollen.indexOf('PK\x01\x02');
  swollen.writeUInt32LE(2 ** 30, firstEntry + 24);
  expect(await refusalOf(swollen)).toContain('unpacks to over');
  const corner = '<worksheet><sheetData><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData></worksheet>';
  expect(await refusalOf(workbook(sheets, { 'xl/worksheets/sheet1.xml': corner }))).toContain('cells, the limit');
});

test('a large workbook, which is read on a thread, gives the records of its CSV', async () => {
  const time = agencyFile('time.csv');
  expect(await recordsOf(sheet(rowsOf(time)))).toEqual(await recordsOf(time));
});
