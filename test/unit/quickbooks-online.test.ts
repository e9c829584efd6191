import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeCollections } from '../../domain/merge-collections.js';
import { reportSchema } from '../../integrations/sources/quickbooks/report.js';
import { readProfitAndLoss } from '../../integrations/sources/quickbooks/statements.js';
import { checkSource, querySource, readSource } from '../../integrations/sources/read-source.js';
import expected from '../fixtures/agency-expected.json' with { type: 'json' };
import { AGENCY } from '../support/agency.js';
import { expectKpis } from '../support/analyze.js';
import { total } from '../support/exports.js';
import { FAULTS } from '../support/fake-quickbooks.js';
import { statement } from '../support/fake-quickbooks-books.js';
import { liveContextOf } from '../support/live-source.js';
import { analyzeAgency } from '../support/pure-analysis.js';
import { connectQuickBooks } from '../support/quickbooks.js';

const exported = await readSource({ type: 'exports', config: { folder: AGENCY } }, liveContextOf({}));
const facts = (records) =>
  records.map(({ file, line, currency, ...rest }) => JSON.stringify(rest, Object.keys(rest).sort())).sort();
const section = (body, group) => body.Rows.Row.find((row) => row.group === group);

test("it gives the exports' records, and with them the agency's KPIs", async () => {
  const live = await (await connectQuickBooks()).read();
  for (const kind of ['ledger', 'balance', 'receivable'])
    expect(facts(live.records[kind])).toEqual(facts(exported.records[kind]));
  expect(live.coverage.ledger).toMatchObject({ spans: exported.coverage.ledger.spans, basis: 'accrual' });
  expect(live.coverage.balance.spans).toEqual(exported.coverage.balance.spans);

  const collection = mergeCollections([
    { label: 'QuickBooks', collection: live, staleAfterDays: 7 },
    { label: 'Exported files', collection: exported, staleAfterDays: 7 },
  ]);
  const { metrics, notes } = await analyzeAgency({}, { collection });
  expectKpis(metrics, expected.kpis);
  expect(collection.records.ledger[0].file).toBe('QuickBooks Profit and Loss');
  expect(notes).toMatch(
    /Exported files: Left out.*QuickBooks comes first for: Profit and Loss, Balance Sheet and A\/R Aging\./,
  );
});

test('a live query asks for one report, and none outside the scope', async () => {
  const { fake, source, context } = await connectQuickBooks({ kinds: ['receivable'] });
  expect(total((await querySource(source, context, { kind: 'receivable' })).records)).toBe(282259.52);
  await expect(querySource(source, context, { kind: 'ledger' })).rejects.toMatchObject({ kind: 'not_found' });
  expect(fake.requests.filter((line) => line.includes('reports/'))).toEqual([
    expect.stringContaining('AgedReceivableDetail'),
  ]);
});

describe('a report that cannot be trusted is left out alone, and named', () => {
  test.each([
    [
      'ledger',
      /ProfitAndLoss/,
      (body) => section(body, 'Expenses').Rows.Row.pop(),
      /does not add up. "Total Expenses"/,
    ],
    ['ledger', /ProfitAndLoss/, (body) => body.Rows.Row.splice(1, 1), /does not add up. "Gross Profit"/],
    ['ledger', /ProfitAndLoss/, (body) => body.Rows.Row.pop(), /no Net Income row/],
    ['ledger', /ProfitAndLoss/, (body) => (section(body, 'COGS').group = 'Novel'), /in no section/],
    [
      'ledger',
      /ProfitAndLoss/,
      (body) => (section(body, 'COGS').Rows.Row[1].ColData[14].value = '1.00'),
      /does not add up/,
    ],
    ['ledger', /ProfitAndLoss/, (body) => (section(body, 'COGS').Rows.Row[1].ColData[9].value = '1,2'), /no amount/],
    [
      'ledger',
      /ProfitAndLoss/,
      (body) => (body.Columns.Column[9].MetaData[1].Value = '2026-08-15'),
      /column for each month/,
    ],
    [
      'ledger',
      /ProfitAndLoss/,
      (body) => body.Rows.Row.push({ ColData: [{ value: 'Unable to display more data.' }] }),
      /cut short/,
    ],
    ['balance', /BalanceSheet/, (body) => (body.Header.EndPeriod = '2026-12-31'), /not for the dates/],
    ['balance', /BalanceSheet/, (body) => (body.Header.ReportName = 'CashFlow'), /another report/],
    ['balance', /BalanceSheet/, (body) => body.Rows.Row.pop(), /no Total Liabilities and Equity row/],
    ['receivable', /Aged/, (body) => body.Rows.Row.shift(), /does not add up. "TOTAL"/],
    ['receivable', /Aged/, (body) => body.Rows.Row.pop(), /no TOTAL row/],
  ])('%s (%#)', async (kind, pattern, spoil, reason) => {
    const { fake, read, source, context } = await connectQuickBooks();
    fake.on(pattern, ({ body }) => void spoil(body));
    const { coverage, records, notes } = await read();
    expect(Object.keys(coverage)).toEqual(
      ['ledger', 'balance', 'receivable', 'contact'].filter((each) => each !== kind),
    );
    expect(records[kind]).toBeUndefined();
    expect(notes).toEqual([{ source: expect.stringMatching(/^QuickBooks /), message: expect.stringMatching(reason) }]);
    expect(notes[0].message).not.toMatch(/export/i);
    await expect(querySource(source, context, { kind })).rejects.toMatchObject({ failure: 'refused' });
  });

  test('a balance sheet whose sides differ', async () => {
    const { fake, read } = await connectQuickBooks();
    fake.books.balances[1].children[0].children[0].own['2026-12'] += 1;
    expect((await read()).notes[0].message).toMatch(/"Total Liabilities and Equity" states 689971.07/);
  });
});

test('the aging summary stands in for a detail that does not add up, and says so', async () => {
  const { fake, read } = await connectQuickBooks({ kinds: ['receivable'] });
  fake.on(/AgedReceivableDetail/, ({ body }) => void body.Rows.Row[0].Rows.Row.pop());
  const collection = await read();
  expect(collection.notes[0].message).toMatch(/stands in for the A\/R Aging Detail.*does not add up/);
  expectKpis(
    (await analyzeAgency({}, { collection })).metrics,
    expected.kpis.filter(({ key }) => key.startsWith('ar_')),
  );
});

test.each([
  [
    'totals as sections of their own',
    (body) => {
      body.Rows.Row = body.Rows.Row.flatMap(({ Summary, ...row }) => [
        ...(row.Rows ? [row] : []),
        { Header: Summary, Rows: {} },
      ]);
    },
  ],
  [
    'columns named by their type',
    (body) => {
      body.Columns.Column = body.Columns.Column.map(({ ColTitle }) => ({ ColTitle, ColType: ColTitle }));
    },
  ],
  ['buckets in another order', (body) => body.Rows.Row.unshift(...body.Rows.Row.splice(2, 2))],
  [
    'sub-customers and deactivated ones',
    (body) => {
      for (const { ColData } of body.Rows.Row[0].Rows.Row) ColData[3].value += ' (deleted):Website (deleted)';
    },
  ],
])('the aging detail of a multicurrency company reads the same with %s', async (_, reshape) => {
  const { fake, read } = await connectQuickBooks({ kinds: ['receivable'] });
  const plain = (await read()).records.receivable;
  fake.books.multicurrency = true;
  fake.on(/Detail/, ({ body }) => void reshape(body));
  expect((await read()).records.receivable).toEqual(plain.map((record) => ({ ...record, line: expect.any(Number) })));
});

test('nothing owed is zero, but months before the books began or that have not come are missing', async () => {
  const young = await connectQuickBooks({}, { date: '2026-06-15' });
  young.fake.books.items.length = 0;
  const { kpi } = await analyzeAgency({}, { collection: await young.read(), date: '2026-06-15' });
  expect(['ar_total', 'revenue', 'cash_runway_months'].map((key) => kpi(key).value)).toEqual([0, null, null]);

  const early = await connectQuickBooks({}, { date: '2027-02-01' });
  early.fake.on(/reports/, ({ body }) => void Object.assign(body.Header, { Time: '2026-12-15T08:00:00-08:00' }));
  expect(
    (await analyzeAgency({}, { collection: await early.read(), date: '2027-02-01' })).kpi('revenue').value,
  ).toBeNull();
});

describe('customers', () => {
  async function many() {
    const setup = await connectQuickBooks({ kinds: ['contact'] });
    setup.fake.books.customers = Array.from({ length: 2000 }, (_, index) => ({
      Id: `${index + 1}`,
      Active: true,
      FullyQualifiedName: `Client ${index}`,
      PrimaryEmailAddr: { Address: `pay@${index}.example` },
    }));
    return setup;
  }

  test('every page is read, and each valid address counts once for its client', async () => {
    const { fake, read } = await many();
    fake.books.customers[1] = { Id: '2', Active: true, FullyQualifiedName: 'No address' };
    Object.assign(fake.books.customers[2], {
      FullyQualifiedName: 'Client 0:Website',
      PrimaryEmailAddr: { Address: 'PAY@0.example, cfo@0.example; call Sam' },
    });
    const { contact } = (await read()).records;
    expect(contact).toHaveLength(1999);
    expect(contact.filter(({ client }) => client === 'Client 0').map(({ email }) => email)).toEqual([
      'pay@0.example',
      'cfo@0.example',
    ]);
  });

  test.each([
    ['fails', (fake) => fake.on(/STARTPOSITION 1001/, FAULTS.down)],
    ['is empty', (fake) => fake.on(/STARTPOSITION 1001/, { body: { QueryResponse: {} } })],
    ['has shifted', (fake) => fake.on(/STARTPOSITION 1 /, () => void fake.books.customers.shift())],
  ])('the first page is not taken for the whole when the second %s', async (_, arrange) => {
    const { fake, read } = await many();
    arrange(fake);
    await expect(read()).rejects.toMatchObject({ failure: 'passing' });
  });
});

test.each([
  ['throttled', { failure: 'passing', retryAfterMs: 1000 }],
  ['throttledAs403', { failure: 'passing', retryAfterMs: 60_000 }],
  ['down', { failure: 'passing' }],
  ['systemInside200', { failure: 'passing' }],
  ['inside200', { failure: 'refused' }],
  ['insideQuery', { failure: 'refused' }],
  ['xmlInside200', { failure: 'refused' }],
  ['xml401', { failure: 'dead' }],
])('the fault %s fails the whole read', async (name, failure) => {
  const { fake, read, context } = await connectQuickBooks();
  fake.on(/FROM Customer/, FAULTS[name]);
  await expect(read()).rejects.toMatchObject(failure);
  expect(context.link.outcome.status).toBe(failure.failure);
});

test('an expired token is renewed in the middle of a read, and each rotated token is the one kept', async () => {
  const { fake, read, context } = await connectQuickBooks();
  fake.on(/BalanceSheet/, fake.expireAccessTokens, 1);
  await read();
  await read();
  expect(fake.count(/^\/token/)).toBe(2);
  expect(context.link.secret.refreshToken).toBe(fake.connection().secret.refreshToken);
});

test('the health check names the company, or says what to do without quoting a token', async () => {
  const { fake, source, context } = await connectQuickBooks();
  expect(await checkSource(source, context)).toEqual({ ok: true, message: 'Reads the books of Harbor & Pine Studio' });
  const elsewhere = { ...source, config: { ...source.config, realmId: '1' } };
  expect((await checkSource(elsewhere, context)).message).toMatch(/Check the company ID/);
  fake.revoke();
  expect(await checkSource(source, context)).toEqual({
    ok: false,
    message: 'QuickBooks does not accept the credential (invalid_grant). Reconnect it on the Sources page.',
  });
});

test('whatever the chart of accounts, each posting is read once, and no single cell can change unnoticed', () => {
  const own = fc.record({ '2026-01': fc.integer(), '2026-02': fc.integer({ min: 1 }) });
  const { account } = fc.letrec((tie) => ({
    account: fc.record({
      name: fc.constantFrom('Fees', 'Labor', 'Total Rewards'),
      own,
      children: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('account'), { maxLength: 3 })),
    }),
  }));
  const centsOf = ({ own, children }) => [...Object.values(own), ...children.flatMap(centsOf)];
  const cellsOf = (node) =>
    node?.ColData ? node.ColData.slice(1) : typeof node === 'object' ? Object.values(node).flatMap(cellsOf) : [];
  const span = { from: '2026-01-01', to: '2026-02-28' };
  const query = { start_date: span.from, end_date: span.to, summarize_column_by: 'Month' };
  fc.assert(
    fc.property(account, account, fc.nat(), (income, costs, pick) => {
      const ledger = [
        { name: 'Income', own: {}, children: [income] },
        { name: 'Expenses', own: {}, children: [costs] },
      ];
      const body = statement({ ledger }, 'ProfitAndLoss', query, span.to);
      const read = () => readProfitAndLoss(reportSchema.parse(body), span, 'P&L').records;
      expect(read().map(({ amount }) => Math.round(amount * 100))).toEqual(ledger.flatMap(centsOf).filter(Boolean));
      const cells = cellsOf(body.Rows);
      const cell = cells[pick % cells.length];
      cell.value = (Number(cell.value) + 0.01).toFixed(2);
      expect(read).toThrow('does not add up');
    }),
    { seed: 7, numRuns: 60 },
  );
});
