import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { agencyFile, csv, read, recordsOf, refusalOf, rowsOf, total } from '../../support/exports.js';

const pnl = agencyFile('profit-and-loss.csv');
const balance = agencyFile('balance-sheet.csv');
const aging = agencyFile('ar-aging-detail.csv');
const summary = `A/R Aging Summary Report\nPine\n"As of December 15, 2026"\n
Customer,CURRENT,1 - 30,31 - 60,61 - 90,91 AND OVER,Total
Total Wine,100.10,,,,,100.10
Oakmere,,20.00,,,,20.00
Depot,,,,,-5.00,-5.00
Total for Oakmere,,20.00,,,-5.00,$15.00
TOTAL,100.10,20.00,,,-5.00,$115.10
`;
const small = (period, header, ...rows) =>
  `Profit and Loss\nPine\n"${period}"\n\n${header}\n${rows.join('\n')}\n\n"Cash Basis Sunday, July 27, 2025 09:02 PM GMT-04:00"\n`;
const sales = (figures) => ['Income', `Sales,${figures}`, `Total for Income,${figures}`, `Net Income,${figures}`];

describe('a profit and loss', () => {
  test("gives each account's own postings under its path", async () => {
    const lines = await recordsOf(pnl);
    const closed = lines.filter(({ month }) => month >= '2026-09' && month <= '2026-11');
    expect(total(closed.filter(({ section }) => section === 'income'))).toBe(552160);
    expect(
      lines
        .filter(({ month, section }) => month === '2026-04' && section === 'cogs')
        .map(({ account, amount }) => [account, amount]),
    ).toEqual([
      ['Delivery Payroll', 931.51],
      ['Delivery Payroll:Designers', 33302.67],
      ['Delivery Payroll:Developers', 40828.52],
      ['Contract Labor', 11483.36],
      ['Software', 2934.31],
    ]);
  });

  test('keeps apart a section and an account that bear one name', async () => {
    const rows = [
      'Income',
      'Other Income,9',
      'Total Rewards,1',
      'Total for Income,10',
      'Cost of Goods Sold',
      'Cost of Goods Sold,3',
      '5010 Wages,1',
      'Bonus,2',
      'Total for Wages,3',
      'Total for Cost of Goods Sold,6',
      'Other Income',
      'Net Income,4',
    ];
    const lines = await recordsOf(small('June 2025', ',Total', ...rows));
    expect(lines.map(({ section, account }) => `${section} ${account}`)).toEqual([
      'income Other Income',
      'income Total Rewards',
      'cogs Cost of Goods Sold',
      'cogs 5010 Wages',
      'cogs 5010 Wages:Bonus',
    ]);
  });

  test('covers no day after its export, nor before its period', async () => {
    const text = small('June 10-August 31, 2025', ',June 2025,July 2025,August 2025', ...sales('1,2,3'));
    const { coverage, records } = await read({ text });
    expect(coverage.ledger).toMatchObject({
      spans: [{ from: '2025-06-10', to: '2025-07-27' }],
      asOf: '2025-07-27',
      basis: 'cash',
    });
    expect(records.ledger.map(({ month }) => month)).toEqual(['2025-06', '2025-07']);
  });

  test.each([
    'May-25,Jun-25',
    '25-May,25-Jun',
    'May 2025,Jun. 2025',
    '2025-05,2025-06',
    '5/1/2025,6/1/2025',
    '01/05/2025,01/06/2025',
    '2025-05-31,2025-06-30',
    '45778,45809',
    '"May 1-31, 2025",1 Jun - 30 Jun 2025',
  ])('reads months headed %s', async (months) => {
    const { coverage, records } = await read({ text: small('May - June, 2025', `,${months}`, ...sales('1,2')) });
    expect(records.ledger).toMatchObject([
      { month: '2025-05', amount: 1 },
      { month: '2025-06', amount: 2 },
    ]);
    expect(coverage.ledger.spans).toEqual([{ from: '2025-05-01', to: '2025-06-30' }]);
  });

  test.each([
    [',Total', '1'],
    [',Jan - Mar 2025,Apr - Jun 2025', '1,2'],
    [',Design,Build,Total', '1,2,3'],
  ])('headed %s asks for months', async (header, figures) => {
    expect(await refusalOf(small('January-June, 2025', header, ...sales(figures)))).toContain(
      '"Display columns by" to Months',
    );
  });
});

test('a balance sheet tells cash from undeposited funds, for each column', async () => {
  const { records, coverage } = await read({ balance });
  expect(total(records.balance.filter(({ date, group }) => date === '2026-12-15' && group === 'bank'))).toBe(404511.54);
  expect(coverage.balance.spans.slice(-2)).toEqual([
    { from: '2026-11-30', to: '2026-11-30' },
    { from: '2026-12-15', to: '2026-12-15' },
  ]);
});

test('a balance sheet of one date takes it from its title, and must balance', async () => {
  const oneDate = (equity) =>
    `Balance Sheet\nPine\n"As of July 1, 2025"\n,Total\nAssets\nBank Accounts\nChecking,5\nTotal for Bank Accounts,5\nTotal for Assets,5\nLiabilities and Equity\nEquity,${equity}\nTotal for Liabilities and Equity,${equity}\n`;
  expect((await recordsOf(oneDate(5)))[0]).toMatchObject({
    date: '2025-07-01',
    group: 'bank',
    account: 'Checking',
    amount: 5,
  });
  expect(await refusalOf(oneDate(6))).toMatch(/Row 12: .* assets total 5.00 but liabilities and equity total 6.00/);
});

describe('an aging', () => {
  test('in detail gives open balances, credits and payments included', async () => {
    const open = await recordsOf(aging);
    expect(total(open)).toBe(282259.52);
    expect(open.find(({ type }) => type === 'Payment')).toMatchObject({
      date: '2026-11-05',
      due: null,
      number: null,
      amount: -800,
    });
  });

  test("in summary gives a sub-customer's balance to its parent, even after a spreadsheet made a date of 1 - 30", async () => {
    expect(await recordsOf(summary.replace('1 - 30', '30-Jan'))).toMatchObject([
      { client: 'Total Wine', bucket: 'current', amount: 100.1 },
      { client: 'Oakmere', bucket: '1_30', amount: 20 },
      { client: 'Oakmere', bucket: '91_plus', amount: -5 },
    ]);
  });

  test('with nothing open is covered and empty', async () => {
    const lines = aging.split('\r\n');
    const { records, coverage } = await read({
      empty: [...lines.slice(0, 4), lines[4].slice(1), ...lines.slice(-4)].join('\n'),
    });
    expect([records.receivable, coverage.receivable.asOf]).toEqual([[], '2026-12-15']);
  });

  test('settles the order of its dates by its headings', async () => {
    const text = `A/R Aging Detail\nPine\n"As of March 10, 2026"\n,Date,Name,Due date,Open balance\n31 - 60 days past due\n,01/02/2026,Oak:Depot,03/02/2026,5\nTOTAL,,,,5\n`;
    expect(await recordsOf(text)).toMatchObject([{ date: '2026-02-01', client: 'Oak' }]);
  });

  test('of payables is never taken for receivables', async () => {
    expect(await refusalOf(summary.replace('A/R', 'A/P'))).toContain('"A/P Aging Summary Report", which no KPI needs');
  });
});

describe.each(Object.entries({ pnl, balance, aging, summary }))('%s', (_, text) => {
  const rows = rowsOf(text);

  test('reads the same in the older layout, with the company first', async () => {
    const older = csv([rows[1], rows[0], ...rows.slice(2)])
      .replaceAll('Total for ', '  Total ')
      .replace('Distribution account', '')
      .replace(/(Accrual Basis) (.*GMTZ)/, '$2 - $1');
    expect(await recordsOf(older)).toEqual(await recordsOf(text));
    expect((await read({ file: older })).coverage).toEqual((await read({ file: text })).coverage);
  });

  test('is refused wherever it is cut before its last total', async () => {
    const end = /(?<=^(Net Income|TOTAL|Total for Liabilities and Equity),.*)[1-9]0?"?\r?$/m.exec(text).index;
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 0, max: end }), async (length) => {
        await refusalOf(text.slice(0, length));
      }),
      { seed: 2, numRuns: 40, examples: [[end]] },
    );
  });

  test('is refused by row when any figure is off by a cent', async () => {
    const figures = rows.flatMap((row, r) => row.flatMap((cell, c) => (/\.\d\d$/.test(cell) ? [[r, c]] : [])));
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...figures), async ([r, c]) => {
        const changed = rows.with(
          r,
          rows[r].with(
            c,
            rows[r][c].replace(/\d$/, (digit) => String(Number(digit) ^ 1)),
          ),
        );
        expect(await refusalOf(csv(changed))).toMatch(/Row \d+: the report does not add up/);
      }),
      { seed: 3, numRuns: 30 },
    );
  });
});
