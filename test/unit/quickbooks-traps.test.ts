// Ways in which QuickBooks' reports give a wrong figure that looks right.
import { expect, test } from 'vitest';
import expected from '../fixtures/agency-expected.json' with { type: 'json' };
import { total } from '../support/exports.js';
import { analyzeAgency } from '../support/pure-analysis.js';
import { connectQuickBooks } from '../support/quickbooks.js';

const usual = (key: string) => expected.kpis.find((each) => each.key === key).value;
const account = (name: string, own = {}, children = []) => ({ name, own, children });
const named = (accounts, name: string) =>
  accounts.find((each) => each.name === name) ?? accounts.map(({ children }) => named(children, name)).find(Boolean);

/** The KPIs of the agency, once `change` has been made to its books. */
async function after(change: (books, fake) => unknown, date = '2026-12-15') {
  const { fake, read } = await connectQuickBooks({}, { date });
  change(fake.books, fake);
  const collection = await read();
  const { kpi } = await analyzeAgency({}, { collection, date });
  return { ...collection, fake, value: (key: string) => kpi(key).value };
}

test("an earlier day's balance sheet is that day's, and today's is not taken for it", async () => {
  const { value, fake } = await after(() => {}, '2026-10-31');
  const banks = named(fake.books.balances, 'Bank Accounts').children;
  expect(value('cash')).toBe(total(banks.map(({ own }) => ({ amount: own['2026-10'] / 100 }))));
  expect(value('cash')).not.toBe(usual('cash'));

  const ignored = await after((_, fake) =>
    fake.on(/BalanceSheet/, ({ body }) => void Object.assign(body.Header, { EndPeriod: '2026-12-31' })),
  );
  expect(ignored.value('cash')).toBeNull();
});

test("a parent account's own postings count beside its children's", async () => {
  const { value } = await after(({ ledger }) =>
    named(ledger, 'Income').children.push(
      account('Workshops', { '2026-11': 20_000 }, [account('Remote', { '2026-11': 80_000 })]),
    ),
  );
  expect(value('revenue')).toBeCloseTo(usual('revenue') + 1000, 2);
});

test('neither the Total column nor the month in progress counts as a closed month', async () => {
  const { value, records } = await after(({ ledger }) =>
    named(ledger, 'Income').children.push(account('Workshops', { '2026-11': 100_000, '2026-12': 700_000 })),
  );
  expect(total(records.ledger.filter((line) => line.account === 'Workshops'))).toBe(8000);
  expect(value('revenue')).toBeCloseTo(usual('revenue') + 1000, 2);
});

test('accounts of one name stay apart by section, and a deactivated one does not hide its namesake', async () => {
  const { value, records } = await after(({ ledger, balances }) => {
    const posted = (name: string, cents: number) => account(name, { '2026-11': cents });
    named(ledger, 'Income').children.push(posted('Hosting', 30_000), posted('Hosting (deleted)', 30_000));
    named(ledger, 'Expenses').children.push(posted('Hosting', 10_000));
    named(balances, 'Bank Accounts').children.push(posted('Reserve', 5000), posted('Reserve (deleted)', 5000));
    named(balances, 'Equity').children.push(posted('Reserve', 10_000));
  });
  const hosting = (section) => records.ledger.filter((line) => line.account === 'Hosting' && line.section === section);
  expect([total(hosting('income')), total(hosting('expenses'))]).toEqual([600, 100]);
  expect(value('revenue')).toBeCloseTo(usual('revenue') + 600, 2);
  expect(value('cash')).toBeCloseTo(usual('cash') + 100, 2);
});

test('receivables are more than open invoices: credits, unapplied payments, cheques and journals count', async () => {
  const item = (type: string, open: number, due = '') => ({
    ...{ type, open, due, amount: open },
    ...{ date: '2026-12-01', number: '', customer: 'Fernhill' },
  });
  const { value } = await after((books) => {
    books.items = [
      { ...item('Invoice', 100_000, '2026-12-31'), amount: 250_000 },
      item('Credit Memo', -20_000),
      item('Payment', -5000),
      item('Check', 700),
      item('Journal Entry', 30),
    ];
  });
  expect(value('ar_total')).toBe(757.3);
});

test('undeposited funds are not cash, and do not hide the burn', async () => {
  const growing = { '2026-09': 5_000_000, '2026-10': 10_000_000, '2026-11': 15_000_000 };
  const { value } = await after(({ balances }) => {
    named(balances, 'Other Current Assets').children.push(account('Undeposited Funds', growing));
    named(balances, 'Liabilities').children.push(account('Customer deposits', growing));
  });
  expect(value('cash')).toBe(usual('cash'));
  expect(value('cash_runway_months')).toBeCloseTo(usual('cash_runway_months'), 2);
});

test("the basis is the scope's, whatever the company prefers", async () => {
  const basisOf = async (scope) =>
    (await (await connectQuickBooks({ kinds: ['ledger'], ...scope })).read()).coverage.ledger.basis;
  expect([await basisOf({}), await basisOf({ basis: 'cash' })]).toEqual(['accrual', 'cash']);
});
