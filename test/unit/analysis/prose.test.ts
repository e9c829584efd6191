import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { groundProse } from '../../../domain/prose/ground.js';
import { printProse } from '../../../domain/prose/print.js';
import { judgePassages, ratedMetrics, reportSheet, SUMMARY } from '../../../domain/prose/report.js';
import { reportRequest } from '../../../domain/prose/report-prompt.js';
import { stateFact } from '../../../domain/prose/sheet.js';
import { analyzeAgency } from '../../support/pure-analysis.js';

const before = await analyzeAgency({}, { date: '2026-11-20' });
const analysis = await analyzeAgency({}, { before });
const { scorecard } = analysis.config;
const sheet = reportSheet(analysis);
const sound = {
  [SUMMARY]: 'Cash is {cash}. Chase the oldest invoices first.',
  ...Object.fromEntries(ratedMetrics(analysis).map(({ key }) => [key, `It is {${key}}.`])),
};
const rejected = (changes) => [...judgePassages(analysis, { ...sound, ...changes }).keys()];

test('every fact, in the words that a model is shown, passes the strict gate', () => {
  const text = analysis.metrics.map((metric) => `- ${stateFact(scorecard, metric)}`).join('\n');
  expect(text).toContain('Cash cover is 2.4 months');
  expect(text).toContain('below the target of 70% to 85%, rated amber');
  expect(groundProse(analysis, text)).toEqual([]);
});

test('a value that equals its target is said to be at it, and no other may be', () => {
  const withCount = (value: number, status: string) => ({
    ...analysis,
    metrics: analysis.metrics.map((each) =>
      each.key === 'projects_over_budget' ? { ...each, value, status, previous: null } : each,
    ),
  });
  const [none, one] = [withCount(0, 'green'), withCount(1, 'amber')];
  const shown = stateFact(
    scorecard,
    none.metrics.find(({ key }) => key === 'projects_over_budget'),
  );
  expect(shown).toBe('Projects over budget: 0, at the target of 0, rated green.');
  expect(groundProse(none, `${shown} Projects over budget is at the target of 0.`)).toEqual([]);
  expect(groundProse(one, 'Projects over budget: 1, at the target of 0.')).toHaveLength(1);
  expect(groundProse(analysis, 'Cash runway is at the target.')).toHaveLength(1);
});

test('a summary that states no fact is rejected', () => {
  expect(rejected({ [SUMMARY]: 'Keep an eye on things.' })).toEqual([SUMMARY]);
  expect(rejected({ [SUMMARY]: 'Cash is $404,512. Keep an eye on things.' })).toEqual([]);
});

test('a sentence that lacks only its full stop gets one, and a fragment or a cut one is rejected', () => {
  const cover = 'Cash cover is 2.4 months, below the target of 3 months';
  expect(rejected({ cash_cover_months: cover, issues_blocked: 'Blocked issues: {issues_blocked}' })).toEqual([]);
  expect(rejected({ cash_cover_months: '2.4', dso_days: 'It is {dso_days}, above the' })).toEqual([
    'cash_cover_months',
    'dso_days',
  ]);
});

test('words that stand in for a value pass for their own KPI, typed or referred to, and for no other', async () => {
  const { records } = analysis.collection;
  const balance = records.balance.map((row) => (row.date === '2026-08-31' ? { ...row, amount: 1 } : row));
  const rich = await analyzeAgency({}, { collection: { ...analysis.collection, records: { ...records, balance } } });
  const judged = (changes) => [...judgePassages(rich, { ...sound, ...changes }).keys()];
  for (const text of [
    'Cash runway: not burning.',
    'Cash runway is {cash_runway_months}.',
    'It is not burning, rated green.',
  ])
    expect(judged({ cash_runway_months: text }), text).toEqual([]);
  expect(judged({ cash_runway_months: 'Cash runway is 4 months.' })).toEqual(['cash_runway_months']);
  expect(judged({ [SUMMARY]: 'Cash is {cash}. Cash cover is not burning.' })).toEqual([SUMMARY]);
});

describe('printing', () => {
  test.each([
    ['{cash}', '[$404,512](fact:cash)'],
    ['{{ cash }}', '[$404,512](fact:cash)'],
    ['It is $404,512.', 'It is [$404,512](fact:cash).'],
    ['{cash_cover_months.target}', '3 months'],
    ['{utilization_pct.target}', '70% to 85%'],
    ['{dso_days.status}', 'amber'],
    ['{project_burn_pct.1}', '[113.7%](fact:project_burn_pct/Quillon%20Portal%20A)'],
    ['# See [this](fact:cash) <b>', '\\# See \\[this\\](fact:cash) \\<b\\>'],
  ])('%s', (text, markdown) => expect(printProse(sheet, text)).toMatchObject({ markdown, problems: [] }));

  test.each([
    '{profit}',
    '{cash.target}',
    '{cash.99}',
    '{cash',
    '{constructor}',
    'Pay at https://pay.example',
    'Mail a@b.example',
  ])('%s is a problem', (text) => expect(printProse(sheet, text).problems).toHaveLength(1));

  test("whatever a model writes, the only markup is code's links to facts", () => {
    const piece = fc.constantFrom(
      '{cash}',
      '[',
      ']',
      '(fact:cash)',
      '!',
      '\\',
      '*',
      '_',
      '`',
      '<i>',
      '#',
      '\n',
      ' ',
      'a',
      '-',
      '1.',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
        const tokens: string[] = [];
        marked.walkTokens(
          marked.lexer(printProse(sheet, pieces.join('')).markdown),
          ({ type }) => void tokens.push(type),
        );
        const marks = tokens.filter((type) => !['paragraph', 'text', 'escape'].includes(type));
        expect(marks).toEqual(pieces.filter((each) => each === '{cash}').map(() => 'link'));
      }),
      { seed: 5, numRuns: 2000 },
    );
  });
});

describe('judging', () => {
  test('sound passages pass', () => {
    expect(rejected({})).toEqual([]);
    expect(rejected({ [SUMMARY]: 'Cash is {cash}. The next step is to review cash runway.' })).toEqual([]);
    expect(rejected({ cash_runway_months: 'Cash runway is 20 months.' })).toEqual([]);
    expect(rejected({ dso_days: 'At {dso_days}, it is above the target of {dso_days.target}.' })).toEqual([]);
    expect(
      rejected({ cash_cover_months: 'It is {cash_cover_months}, short of the {cash_cover_months.target} target.' }),
    ).toEqual([]);
  });

  test.each([
    ['an invented number', SUMMARY, 'Cash is $612,000.'],
    ['two KPIs swapped', SUMMARY, 'Cash is {revenue} and revenue is {cash}.'],
    ["another project's figure", SUMMARY, 'Budget burn for Fernhill Storefront E is {project_burn_pct.1}.'],
    ['a cut-off sentence', SUMMARY, 'Cash is {cash}. Do not'],
    ["the example's advice", SUMMARY, 'Cash is {cash}. Check the deliveries with the chef this week.'],
    ['nothing', SUMMARY, ' '],
    ['a flipped rating', 'issues_blocked', 'Blocked issues: {issues_blocked}, which is green.'],
    ['reassurance about a red KPI', 'issues_blocked', 'There are {issues_blocked}. There is no cause for concern.'],
    ['alarm about a green KPI', 'cash_runway_months', 'It is {cash_runway_months}, which is critical.'],
    [
      'the wrong side of the target',
      'cash_cover_months',
      'It is {cash_cover_months}, above the target of {cash_cover_months.target}.',
    ],
    ['a reason about another KPI', 'dso_days', 'Cash is {cash}.'],
    ['a reason with no value', 'dso_days', 'Clients pay promptly.'],
  ])('%s is rejected', (_, name, text) => expect(rejected({ [name]: text })).toEqual([name]));
});

test('the prompt begins the same on another day and on a retry, which asks only for what was rejected', () => {
  const retry = reportRequest(analysis, { passages: { ...sound, dso_days: 'It is 12 days.' }, confidence: 1 });
  expect(retry.messages[0]).toEqual(reportRequest(before).messages[0]);
  expect(JSON.stringify(retry.messages)).toContain('dso_days: Days sales outstanding is 46.52 days');
  expect(retry.reply.safeParse({ reasons: { dso_days: 'It is {dso_days}.' }, confidence: 'high' }).success).toBe(true);
});
