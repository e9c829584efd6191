import { describe, expect, test } from 'vitest';
import { checkGrounding } from '../../../domain/grounding/index.js';
import { factSets, fixture, labelledTexts } from './cases.js';

const claims = fixture('claims.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const files = [
  'kinds.txt',
  'prose.txt',
  'variety.txt',
  'everyday.txt',
  'near-misses.txt',
  'briefing.txt',
  'clinic.txt',
];
const misjudged = (cases) =>
  cases
    .filter(({ text, facts, names, grounded }) => checkGrounding(text, facts, { names }).grounded !== grounded)
    .map(({ text }) => text);

/** True, but the gate cannot tie them to a fact, so it fails closed. */
const TOO_INDIRECT = [
  'The team billed 68.4% of its available hours, so utilization is amber.',
  'Two KPIs need attention: DSO at 52 days and utilization at 68%.',
  'We lost €23,400 (net income), against a profit of €8,100 last month.',
  'Oakmere Foods, Inc. owes the most, with $13,587 over 90 days past due.',
];

test('every sample claim is judged as labelled', () => {
  expect(claims).toHaveLength(57);
  expect(misjudged(claims)).toEqual([]);
});

test('every false text is blocked', () => {
  const cases = files.flatMap(labelledTexts).filter(({ grounded }) => !grounded);
  expect(cases.length).toBeGreaterThan(380);
  expect(misjudged(cases)).toEqual([]);
});

test('every true text passes, except the few that name their fact too indirectly', () => {
  expect(misjudged(files.flatMap(labelledTexts).filter(({ grounded }) => grounded))).toEqual(TOO_INDIRECT);
});

describe('a problem quotes the claim and says what is true', () => {
  test.each([
    ['Cash is $412K and DSO is 25 days.', '"DSO is 25 days": Days sales outstanding (DSO) is 52.3 days.'],
    ['Cash is now $455,120.', '"Cash is now $455,120": that is the previous value; Cash is 412,380.55 USD.'],
    ['Overdue issues rose.', '"Overdue issues rose": Overdue issues fell from 12 to 7, by 5 (41.67%).'],
    ['LER is red.', '"LER is red": Labor efficiency ratio (LER) is rated green.'],
    ['Project burn is 41%.', '"Project burn is 41%": say whose Project burn is meant, such as Atlas Rebrand.'],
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
