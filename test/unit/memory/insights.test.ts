import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '../../../domain/calendar.js';
import { MOST_KEPT, topicOf } from '../../../domain/memory/consolidate.js';
import { judge } from '../../../domain/memory/contradiction.js';
import { notedBefore } from '../../../domain/memory/noted-before.js';
import { memoryParts, plainClaim } from '../../../domain/memory/parts.js';
import { withoutBelied } from '../../../domain/memory/recall.js';
import { remarksOf } from '../../../domain/memory/remarks.js';
import { agency, dayOf, notebook } from '../../support/memory.js';
import { AWKWARD_NAMES } from '../grounding/cases.js';

const on = (offset: number) => addDays('2026-12-01', offset);
const said = ({ entries }) => entries.map(({ operation, insight }) => `${operation} ${plainClaim(insight)}`);
const remark =
  (evidence: string, note: string, quiets = false) =>
  (day) =>
    remarksOf(day, { insights: [{ evidence, note, quiets }] });
const QUILLON = 'Quillon Capital has a balance over 90 days past due of {client_91_plus.2}.';

test('code notes a trend, a streak, a standing flag, a concentration and a recovery, and drops what is contradicted', () => {
  const run = notebook();
  const days = [40, 44, 50, 56, 62, 30].map((dso_days, index) =>
    run({ date: on(index), values: { dso_days, 'client_past_due/Marrowgate & Sons': index < 5 ? 900_000 : 10 } }),
  );
  expect(said(days[4])).toEqual(
    expect.arrayContaining([
      'UPDATE Days sales outstanding has been rising since December 1, 2026.',
      'NOOP Flagged since December 1, 2026: Old debts (Quillon Capital).',
      'NOOP Operating margin has been amber since December 1, 2026.',
      'NOOP Past-due balance: Marrowgate & Sons outweighs the others put together.',
      'ADD Cash runway has been green since December 1, 2026.',
    ]),
  );
  expect(said(days[5])).toEqual(
    expect.arrayContaining([
      'ADD Cleared on December 6, 2026, after it was flagged on December 5, 2026: Clients are paying slowly.',
      'DELETE Days sales outstanding has been rising since December 1, 2026.',
      'DELETE Past-due balance: Marrowgate & Sons outweighs the others put together.',
    ]),
  );
  expect(notedBefore(days[5].day)).toContain(
    '- **No longer so:** Days sales outstanding has been rising since December 1, 2026.',
  );
});

test('on any days, memory is bounded, cited, free of contradiction, and the same day again changes nothing', () => {
  const keys = [
    'dso_days',
    'issues_blocked',
    'operating_margin_pct',
    'utilization_pct',
    'client_91_plus/Quillon Capital',
    'cash',
  ];
  const values = fc.dictionary(fc.constantFrom(...keys), fc.option(fc.integer({ min: 0, max: 90 })));
  const subjects = [...new Set(agency.metrics.map(({ subject }) => subject))];
  const remarks = remark('Cash is {cash}.', 'Check the payroll dates.');
  const property = fc.property(
    fc.array(values, { minLength: 4, maxLength: 6 }),
    fc.shuffledSubarray(AWKWARD_NAMES),
    (days, names) => {
      const run = notebook();
      const rename = (subject: string) => names[subjects.indexOf(subject)] ?? subject;
      const dayAt = (index: number) =>
        run({ date: on(index), values: days[index], rename }, index === 1 ? { remarks } : {});
      for (const index of days.keys()) {
        const { day, was, entries, remembered, observed } = dayAt(index);
        expect(observed.filter(({ kind }) => kind === 'flag')).toHaveLength(5);
        expect(entries.flatMap(({ insight }) => insight.id ?? []).sort()).toEqual(was.map(({ id }) => id).sort());
        expect(remembered.filter((insight) => judge(day, insight) === 'contradicted')).toEqual([]);
        expect(new Set(remembered.map(topicOf)).size).toBe(remembered.length);
        expect(remembered.filter(({ kind }) => kind !== 'remark').length).toBeLessThanOrEqual(MOST_KEPT.observed);
        for (const { cites } of observed)
          for (const cite of cites)
            expect(
              day.metrics.some(
                ({ key, subject, value }) => key === cite.key && subject === cite.subject && value === cite.value,
              ),
            ).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 10) });

  const run = notebook();
  run({});
  expect(new Set(run({}).entries.map(({ operation }) => operation))).toEqual(new Set(['NOOP']));
});

test('missing data contradicts nothing, and a day with no values at all still leaves an insight', () => {
  const run = notebook();
  run({ date: on(0) });
  const gone = Object.fromEntries(
    agency.metrics.map(({ key, subject }) => [subject ? `${key}/${subject}` : key, null]),
  );
  const { entries, day } = run({ date: on(1), values: gone });
  expect(entries.filter(({ operation }) => operation !== 'NOOP')).toMatchObject([
    { operation: 'ADD', insight: { kind: 'reading' } },
  ]);
  expect(notedBefore(day)).toEqual([]);
});

test('no prompt gets a figure from an insight, and names come unescaped', () => {
  const run = notebook();
  const rename = (name: string) => name.replace('Quillon Capital', 'A*B [Ltd]');
  const text = JSON.stringify(memoryParts({ directives: [], insights: run({ rename }).remembered }));
  expect(text).toContain('Old debts (A*B [Ltd])');
  expect(text.replace(/December 15, 2026/g, '')).not.toMatch(/\d/);
});

test.each([
  ['Cash is {cash}.', 'Check the payroll dates before month end.', false, 'active'],
  ['Cash is {cash}.', 'Check the payroll dates before month end.', true, 'pending'],
  ['Receivables not yet due are {ar_current}.', 'Plan the next billing round.', false, 'active'],
  ['Receivables not yet due are {ar_current}.', 'Do not chase these.', false, 'pending'],
  ['Cash is {cash}.', 'Stop flagging this client.', false, 'pending'],
  ['Cash is {cash}.', 'Give Quillon more time.', false, 'pending'],
  ['Days sales outstanding is {dso_days}.', 'Review the payment terms.', false, 'pending'],
  [QUILLON, 'Call them in the spring.', false, 'pending'],
  ['Cash is $999,999.', 'Check the payroll dates.', false, undefined],
  ['Cash is {revenue}.', 'Check the payroll dates.', false, undefined],
  ['Cash is {gold}.', 'Check the payroll dates.', false, undefined],
  ['The team is busy.', 'Check the payroll dates.', false, undefined],
  ['Cash is {cash}.', 'Cash is {cash}.', false, undefined],
  ['Cash is {cash}.', 'Blocked issues are eight.', false, undefined],
  ['Cash is {cash}.', 'Operating margin is green.', false, undefined],
  ['Cash is {cash}.', 'This is due to efficient cost management.', false, undefined],
  ['Cash is {cash}.', 'Check the supplier prices before the next menu change.', false, undefined],
  ['Cash is {cash}.', 'Check https://example.com/pay.', false, undefined],
  ['Cash is {cash}.', 'Check the payroll\u0000 dates.', false, undefined],
])('a model’s %j with %j, labelled %j, is %s', (evidence, note, quiets, status) => {
  expect(remark(evidence, note, quiets)(dayOf())[0]?.status).toBe(status);
});

test('a remark is never reworded past its review, and a dismissed one stays out, in any words, for a month', () => {
  const run = notebook();
  const [first] = run({ date: on(0) }, { remarks: remark(QUILLON, 'Call them in the spring.') }).remembered.filter(
    ({ kind }) => kind === 'remark',
  );
  first.status = 'accepted';
  const again = { remarks: remark(QUILLON, 'Forget about them.') };
  expect(run({ date: on(1) }, again).entries[0]).toMatchObject({ operation: 'NOOP', insight: { claim: first.claim } });

  const struck = [{ ...first, decidedOn: on(1) }];
  const kindsOn = (offset: number) =>
    notebook()({ date: on(offset) }, { ...again, struck })
      .remembered.filter(({ subject }) => subject === first.subject)
      .map(({ kind }) => kind);
  expect([kindsOn(31), kindsOn(32)]).toEqual([['flag'], ['flag', 'remark']]);
});

test('a remark that nobody reviewed is withheld on the very day that its KPI goes off target', () => {
  const [insight] = remark('Cash runway is {cash_runway_months}.', 'Plan the next hire.')(dayOf());
  const memory = { directives: [], insights: [insight] };
  expect(withoutBelied(memory, dayOf()).insights).toEqual([insight]);
  expect(withoutBelied(memory, dayOf({ values: { cash_runway_months: 2 } })).insights).toEqual([]);
});
