import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkGrounding } from '../../../domain/grounding/index.js';
import { factSets, fixture, labelledTexts } from './cases.js';

const claims = fixture('claims.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const files = readdirSync(new URL('../../fixtures/grounding', import.meta.url))
  .filter((name) => name.endsWith('.txt'))
  .sort();
const misjudged = (cases) =>
  cases
    .filter(({ text, facts, names, grounded }) => checkGrounding(text, facts, { names }).grounded !== grounded)
    .map(({ text }) => text);

/** True, but the gate cannot read them or tie them to a fact, so it fails closed. */
const TOO_INDIRECT = [
  'We collected faster this month, and DSO is now 39 days.',
  'Receivables remain high at $2.03 million.',
  'Cash grew faster than expected and now totals $96K.',
  'Twelve overdue issues have become seven.',
  'The plants produced about 48,000 units.',
  'The big number: cash is $412K.',
  'The water reserve will last 4.3 months.',
  'Faster invoicing should be on the agenda.',
  'We paid down the loan balance by $35,000.',
  'Atlas Rebrand is over budget, but Beacon App is under.',
  'We signed up 94 new members.',
  'The hotel currently has 9 open repair requests, down from 18.',
  "Kestrel App B's burn is well ahead of its schedule used.",
  'One bright spot: overdue issues fell to seven.',
  'Corbel Property is missing its target.',
  'Bookings were roughly €0.53M this period.',
  'Bookings are €529K; WIP is €143K.',
  'The team billed 68.4% of its available hours, so utilization is amber.',
  'Two KPIs need attention: DSO at 52 days and utilization at 68%.',
  'We lost €23,400 (net income), against a profit of €8,100 last month.',
  'Noor Stone has logged no time for 4 days.',
  'Oakmere Foods, Inc. owes the most, with $13,587 over 90 days past due.',
  'Cash is off 9.4%.',
];

test('every sample claim is judged as labelled', () => {
  expect(claims).toHaveLength(57);
  expect(misjudged(claims)).toEqual([]);
});

test('every false text is blocked', () => {
  const cases = files.flatMap(labelledTexts).filter(({ grounded }) => !grounded);
  expect(cases.length).toBeGreaterThan(1400);
  expect(misjudged(cases)).toEqual([]);
});

test('every true text passes, except the few that are put too indirectly', () => {
  expect(misjudged(files.flatMap(labelledTexts).filter(({ grounded }) => grounded))).toEqual(TOO_INDIRECT);
});

test('a due date beside an invoice does not make its amount the total past due', () => {
  const facts = [
    { key: 'total', label: 'Total past due', value: 100, unit: 'USD' },
    { key: 'item_0', label: 'Invoice 1081', value: 60, unit: 'USD' },
  ];
  expect(checkGrounding('- Invoice 1081, due September 18, 2026: $60.00', facts).problems).toEqual([]);
  expect(checkGrounding('- Invoice 1081, due September 18, 2026: $100.00', facts).grounded).toBe(false);
});

test("a person's own words may stay, but their figures and plain claims are still checked", () => {
  const passes = (text) => checkGrounding(text, factSets.agency.facts, { trustsWording: true }).grounded;
  expect(passes('Cash looks wobbly at $412K.')).toBe(true);
  expect(passes('Cash looks wobbly at $512K.')).toBe(false);
  expect(passes('Cash rose to $412K.')).toBe(false);
});

describe('a problem quotes the claim and says what is true', () => {
  test.each([
    ['Cash is $412K and DSO is 25 days.', '"DSO is 25 days": Days sales outstanding (DSO) is 52.3 days.'],
    ['Cash is now $455,120.', '"Cash is now $455,120": that is the previous value; Cash is 412,380.55 USD.'],
    ['Overdue issues rose.', '"Overdue issues rose": Overdue issues fell from 12 to 7, by 5 (41.67%).'],
    ['LER is red.', '"LER is red": Labor efficiency ratio (LER) is rated green.'],
    ['Project burn is 41%.', '"Project burn is 41%": say whose Project burn is meant, such as Atlas Rebrand.'],
    ['Cash mushroomed to $412K.', '"mushroomed" cannot be checked against a fact'],
    ['Zephyr App has burned 41%.', 'no fact is about "Zephyr App"'],
    [
      '| KPI | Value |\n|---|---|\n| LER | 2.74 |',
      'In row "LER", column "Value", "2.74": Labor efficiency ratio (LER) is 2.18.',
    ],
    [`Cash is ${'very '.repeat(400)}low.`, 'split this sentence'],
    ['Overdue issues: \u202e7', 'reverse the order of the text'],
    ['LER is r\u0435d.', 'mixes alphabets'],
  ])('%#', (text, problem) => {
    expect(checkGrounding(text, factSets.agency.facts).problems).toEqual([expect.stringContaining(problem)]);
  });
});
