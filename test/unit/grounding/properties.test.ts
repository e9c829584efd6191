import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkGrounding } from '../../../domain/grounding/index.js';
import { formatFigure } from '../../../domain/report/figures.js';
import { escapeMarkdown } from '../../../domain/report/markdown.js';
import { AWKWARD_NAMES, factSets } from './cases.js';

const settings = { seed: 7, numRuns: 300 };
const LABELS = [
  'Cash',
  'Cash cover',
  'Receivables',
  'Receivables over 90 days past due',
  'Revenue growth',
  'Lead time',
  'Widgets shipped',
  'Cost per hire (last 30 days)',
  'Projects over budget',
  'Top 10 share',
];
const UNITS = [
  'USD',
  'EUR',
  'GBP',
  'CHF',
  'CAD',
  'JPY',
  'INR',
  'SEK',
  'TRY',
  'percent',
  'ratio',
  'count',
  'hours',
  'days',
  'months',
];

// An odd last digit keeps a figure from being a round number, which may honestly stand for its neighbours.
const value = fc.integer({ min: -5000, max: 5_000_000 }).map((half) => half * 2 + 1);
const twoFacts = fc
  .record({
    labels: fc.shuffledSubarray(LABELS, { minLength: 2, maxLength: 2 }),
    values: fc.uniqueArray(value, { minLength: 4, maxLength: 4 }),
    unit: fc.constantFrom(...UNITS),
    subject: fc.option(fc.constantFrom(...AWKWARD_NAMES), { freq: 2 }),
  })
  .map(({ labels, values, unit, subject }) =>
    labels.map((label, index) => ({
      key: `k${index}`,
      label,
      unit,
      subject,
      value: values[index],
      previous: values[index + 2],
      status: ['green', 'red'][index],
    })),
  );

const nameOf = ({ label, subject }) => (subject ? `${label} for ${escapeMarkdown(subject)}` : label);
const printed = (fact, amount = fact.value) => formatFigure(amount, fact.unit);
const passes = (text, facts) => checkGrounding(text, facts).grounded;
const forms = fc.constantFrom(
  (fact, figure) => `${nameOf(fact)} is ${figure}.`,
  (fact, figure) => `- **${nameOf(fact)}:** ${figure}, rated ${fact.status}`,
  (fact, figure) =>
    fact.subject
      ? `| Project | ${fact.label} |\n|---|---|\n| ${escapeMarkdown(fact.subject)} | ${figure} |`
      : `| KPI | Value |\n|---|---|\n| ${fact.label} | ${figure} |`,
);

test('a printed fact passes, and is blocked once any digit changes', () => {
  fc.assert(
    fc.property(twoFacts, forms, fc.nat(), fc.integer({ min: 1, max: 9 }), (facts, form, place, shift) => {
      const figure = printed(facts[0]);
      const digits = [...figure.matchAll(/\d/g)];
      const { index, 0: digit } = digits[place % digits.length];
      const changed = figure.slice(0, index) + ((Number(digit) + shift) % 10) + figure.slice(index + 1);
      fc.pre(!/00\D*$/.test(changed));
      expect(checkGrounding(form(facts[0], figure), facts).problems).toEqual([]);
      expect(passes(form(facts[0], changed), facts)).toBe(false);
    }),
    settings,
  );
});

test("one KPI's figure or rating is blocked for another", () => {
  fc.assert(
    fc.property(twoFacts, (facts) => {
      const [a, b] = facts;
      const both = (first, second) => `${nameOf(a)} is ${first}, while ${nameOf(b)} is ${second}.`;
      expect(passes(both(printed(a), printed(b)), facts)).toBe(true);
      expect(passes(both(printed(b), printed(a)), facts)).toBe(false);
      expect(passes(both('green', 'red'), facts)).toBe(true);
      expect(passes(both('red', 'green'), facts)).toBe(false);
    }),
    settings,
  );
});

test('a move passes only in its own direction', () => {
  fc.assert(
    fc.property(twoFacts, (facts) => {
      const [fact] = facts;
      const [right, wrong] = fact.value > fact.previous ? ['rose', 'fell'] : ['fell', 'rose'];
      const [from, to] = [printed(fact, fact.previous), printed(fact)];
      expect(checkGrounding(`${nameOf(fact)} ${right} from ${from} to ${to}.`, facts).problems).toEqual([]);
      expect(passes(`${nameOf(fact)} ${wrong} from ${from} to ${to}.`, facts)).toBe(false);
      expect(passes(`${nameOf(fact)} ${right} from ${to} to ${from}.`, facts)).toBe(false);
      expect(passes(`${nameOf(fact)} ${wrong}.`, facts)).toBe(false);
    }),
    settings,
  );
});

test('an unknown word anywhere in a true claim blocks it', () => {
  const { facts } = factSets.agency;
  const claim = fc.constantFrom(
    'Cash is $412K',
    'DSO rose by 4.5 days',
    'Utilization is below its target',
    'Net margin is red',
    'Atlas Rebrand has burned 113% of its budget',
  );
  const unknown = fc.stringMatching(/^zq[a-k]{2,6}(ed|ing|s|er)?$/);
  fc.assert(
    fc.property(claim, unknown, fc.nat(), (text, word, place) => {
      const words = text.split(' ');
      expect(passes(`${text}.`, facts)).toBe(true);
      expect(passes(`${words.toSpliced(place % (words.length + 1), 0, word).join(' ')}.`, facts)).toBe(false);
    }),
    settings,
  );
});

test('no name lets a false figure or rating through', () => {
  const { facts } = factSets.agency;
  const lies = [
    'Overdue issues: 8',
    'There are 8 overdue issues.',
    '8 issues are overdue.',
    'Cash is $8.',
    'Runway is enough for 8 months.',
    'Utilization is Green.',
    'Utilization: Green',
    'Cash is Up.',
    'Cash is 2026.',
  ];
  for (const text of lies) {
    expect(
      checkGrounding(text, facts, { names: ['8', '$8', '8 months', 'Green', 'Up', 'Cash', '2026', ''] }).grounded,
      text,
    ).toBe(false);
  }
});

test('any text gets a verdict', () => {
  const { facts, names } = factSets.studio;
  const piece = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom(
      ...LABELS,
      ...AWKWARD_NAMES,
      ...'| --- \n - ( ) , . $ % to from and no half constructor &#99999999; is fell'.split(' '),
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      const { grounded, problems } = checkGrounding(pieces.join(' '), facts, { names });
      expect(grounded).toBe(problems.length === 0);
    }),
    settings,
  );
});
