import { expect, test } from 'vitest';
import { faultsOf, readCases } from '../../../scripts/questions/judge.js';
import { AGENCY_DATE } from '../../support/agency.js';
import { libraryOf } from '../../support/pure-library.js';

const library = await libraryOf([[AGENCY_DATE]]);

test.each(readCases())('without a model: $ask', async (each) => {
  const answer = await library.ask(...each.ask);
  expect(faultsOf(each, answer), answer).toEqual([]);
});

test('the judge allows rounding, and takes neither a near miss nor a date for the figure', () => {
  const judged = (answer: string) => faultsOf({ ask: [], has: [15.04], lacks: ['owes'] }, answer);
  expect(['15%', '15.0 days', '$15.04.'].flatMap(judged)).toEqual([]);
  expect(['15.1', '115', 'on December 15, 2026', 'It Owes 15'].map(judged)).toEqual([
    ...Array(3).fill(['lacks 15.04']),
    ['has owes'],
  ]);
});

test.each([
  ...library.latest.config.scorecard.questions.map(({ question }) => question),
  'What can I ask?',
  'What has changed?',
  "What's new?",
  'Good morning, what requires my attention?',
])('a question that Cadre offers, or its like, is understood: %s', async (question) => {
  expect(await library.ask(question)).not.toMatch(/I have no|I cannot/);
});
