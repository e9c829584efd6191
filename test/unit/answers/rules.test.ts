import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calculate } from '../../../activities/agent/tools/calculate.js';
import { checkDraft } from '../../../domain/agent/check.js';
import { figuresOf } from '../../../domain/agent/figures.js';
import { describeFreshness } from '../../../domain/agent/freshness.js';
import { findPertinent } from '../../../domain/agent/pertinent.js';
import { ranked } from '../../../domain/agent/ranking.js';
import { topicOf } from '../../../domain/agent/reading/conversation.js';
import { capLines } from '../../../domain/agent/transcript.js';
import { readCases } from '../../../scripts/questions/judge.js';
import { AGENCY_DATE } from '../../support/agency.js';
import { agingReport } from '../../support/aging.js';
import { libraryOf } from '../../support/pure-library.js';

const settings = { seed: 7, numRuns: 150 };
const weekBefore = agingReport('2026-12-08', [
  ['Verdana-Rey Outfitters', 50_000, '2026-11-25'],
  ['Quillon Capital', 60_000, '2026-11-25'],
]);
const library = await libraryOf([['2026-12-08', { 'ar-aging-detail.csv': weekBefore }], [AGENCY_DATE]]);
const { latest } = library;

test.each([
  [['Who owes us the most, and is it getting worse?'], /^Verdana.*\$56,297\. It is up from \$50,000 on Dec.*is worse/],
  [['What does Quillon owe?', 'Is it getting worse?'], /\$49,661\. It is down from \$60,000 on Dec.*is better/],
  [['Who owes us the most?', 'And last week?'], /December 8, 2026:\n\nQuillon Capital had the highest.*\$60,000/],
  [['What were receivables yesterday?'], /^I have no figure for “yesterday”/],
  [['What was utilization last year?'], /^I have no figure for “last year”/],
  [["What is Quillon Capital's operating margin?"], /^I have operating margin only for the whole organization/],
  [['Who owes more than $77,777?'], /^I cannot filter or compare by a figure/],
  [['Who does not owe us?'], /^I have no figure for “not”/],
  [['Who owes the second most?'], /^I have no figure for “second most”/],
  [['Who owes us more than Quillon Capital?'], /^I have no figure for “more than”/],
  [['What does Kestrel owe that is current?'], /^I have no figure for “current”/],
  [['How many hours did Hiro Baker work?'], /^I have no figure for “work”/],
  [['How much do we owe?'], /^I have no figure for/],
  [['What can I ask?'], /^You can ask me about:.*Cash runway.*A client.*Open balance/s],
])('%j', async (questions, answer) => expect(await library.ask(...questions)).toMatch(answer));

test('any words get an answer, which never repeats a figure or a link of the asker', async () => {
  const words = [...new Set(readCases().flatMap(({ ask }) => ask.join(' ').split(' ')))];
  const planted = fc.constantFrom('$77,777', '77777', '[x](https://x.example)', '<!channel>', 'constructor');
  const word = fc.oneof({ arbitrary: fc.constantFrom(...words), weight: 6 }, planted, fc.string({ unit: 'binary' }));
  const question = fc.array(word, { minLength: 1, maxLength: 8 }).map((some) => some.join(' '));
  const property = fc.asyncProperty(fc.array(question, { minLength: 1, maxLength: 3 }), async (questions) => {
    const answer = await library.ask(...questions);
    expect(answer).toMatch(/\w/);
    expect(answer).not.toMatch(/77,?777|https:|<!|undefined|NaN|\[object/);
  });
  await fc.assert(property, settings);
});

test("a draft passes with a client's own figure, and with no other", () => {
  const figures = figuresOf(latest, 'client_balance');
  const problemsOf = (draft: string) => checkDraft(latest, figures, draft).problems;
  for (const [index, { subject }] of figures.entries()) {
    const cites = (place: number) => `Open balance for ${subject} is {client_balance.${place + 1}}.`;
    expect(problemsOf(cites(index))).toEqual([]);
    expect(problemsOf(cites((index + 1) % figures.length))).not.toEqual([]);
  }
  for (const draft of ['', 'Cash is {nothing}.', 'Cash is $1.', 'Fine. '.repeat(600)])
    expect(problemsOf(draft), draft).not.toEqual([]);
});

test('a list that claims a rank has the leaders, in order', () => {
  const figures = ranked(latest.config.scorecard, figuresOf(latest, 'client_balance'), 'most');
  const item = (place: number) =>
    `Open balance for ${figures.at(place).subject} is {client_balance.${figures.indexOf(figures.at(place)) + 1}}.`;
  const problemsOf = (lead: string, places: number[], between = '\n- ') =>
    checkDraft(latest, figures, [lead, ...places.map(item)].join(between)).problems;
  for (const lead of ['The largest balances:', 'Top debtors:'])
    for (const between of ['\n- ', '\n1. ', '\n', ' ']) {
      expect(problemsOf(lead, [-1, -2], between), lead + between).not.toEqual([]);
      expect(problemsOf(lead, [0, 2], between), lead + between).not.toEqual([]);
    }
  expect(problemsOf('The largest balances:', [0, 1])).toEqual([]);
  expect(problemsOf('The smallest balances:', [-1, -2])).toEqual([]);
  expect(problemsOf('The smallest balances:', [0, 1])).not.toEqual([]);
});

test('a sum says whose it is, and passes in no other way', async () => {
  const sum = async (...subjects: string[]) =>
    (await calculate.run({ kpi: 'client_balance', operation: 'sum', subjects }, { library })).figures;
  const figures = [...(await sum('Quillon', 'Fernhill')), ...(await sum('Kestrel', 'Lumora'))];
  expect(checkDraft(latest, figures, 'Combined open balance is {combined_client_balance}.')).toMatchObject({
    text: 'Combined open balance is $41,788 (Kestrel Outfitters and Lumora Logistics).',
    problems: [],
  });
  for (const copy of ['$101,111', 'about $42,000'])
    expect(checkDraft(latest, figures, `Combined open balance is ${copy}.`).problems, copy).not.toEqual([]);
});

test("a host's name is refused unless it is a client's", () => {
  const [first] = figuresOf(latest, 'client_balance');
  const problemsOf = (draft: string) => checkDraft(latest, [{ ...first, subject: 'Fares.com' }], draft).problems;
  for (const host of ['larkspur-billing.com', 'pay.example', 'pay.Fares.com', 'Fares.com.example', 'Fares.com/pay'])
    expect(problemsOf(`Please pay at ${host} now.`), host).toContain('Write no link or address.');
  expect(problemsOf('Open balance for Fares.com is {client_balance.1}.')).toEqual([]);
});

test("a stranger's name without its capital gets a warning under a model's answer", async () => {
  const notesOn = async (question: string) => (await findPertinent(library, topicOf(library, [question]))).notes;
  expect(await notesOn('what does globex owe?')).toEqual(['I know no client, project or person called “globex”.']);
  expect(await notesOn('Globex balance?')).toHaveLength(1);
  expect(await notesOn('honestly, who owes the most?')).toEqual([]);
});

test('a result is cut between lines, never inside one', () => {
  const lines = fc.array(fc.stringMatching(/^[a-z ]{1,40}$/), { minLength: 1 });
  const property = fc.property(lines, fc.nat(200), (whole, room) => {
    const { text, dropped } = capLines(whole.join('\n'), room);
    const kept = text ? text.split('\n') : [];
    expect([text.length <= room, kept.length + dropped]).toEqual([true, whole.length]);
    expect(whole).toEqual(expect.arrayContaining(kept));
  });
  fc.assert(property, settings);
});

test('an answer gives the age of the data that it cites, and only the outages that bear on it', () => {
  const provenance = {
    coverage: { balance: { asOf: '2026-12-10' }, receivable: { asOf: AGENCY_DATE } },
    failedOn: null,
    down: [{ label: 'QuickBooks', kinds: ['balance'] }],
  };
  const about = (key: string, more = {}) =>
    describeFreshness(
      { ...library, today: '2026-12-17' },
      { ...provenance, ...more },
      `[1](fact:${key}@${latest.run.runId}.1)`,
    );
  expect(about('ar_total')).toEqual(['Data as of December 15, 2026 (2 days ago).']);
  expect(about('cash', { failedOn: '2026-12-16' })).toEqual([
    'My latest analysis is of December 15, 2026 (2 days ago).',
    'Data as of December 10, 2026 (7 days ago).',
    'The analysis of December 16, 2026 failed, so I have nothing newer.',
    'QuickBooks could not be read when it was last tried.',
  ]);
});
