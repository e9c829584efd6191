import fc from 'fast-check';
import { lexer, walkTokens } from 'marked';
import { expect, test } from 'vitest';
import { addDays } from '../../../domain/calendar.js';
import { formatFigure } from '../../../domain/report/figures.js';
import { escapeMarkdown, factAddress, linkFigure } from '../../../domain/report/markdown.js';
import { analyzeAgency } from '../../support/pure-analysis.js';

const { collection } = await analyzeAgency();

test('the brief answers first, then says what changed, flags, scores and reviews the data', async () => {
  const before = await analyzeAgency({}, { collection, date: '2026-11-20' });
  const { report } = await analyzeAgency({}, { collection, before });
  expect(report.match(/^## .*/gm)).toEqual([
    '## At a glance',
    '## What changed',
    '## Flags',
    '## Scorecard',
    '## Data Quality',
  ]);
  expect(report).toContain('Cash fell from $428,940 to $404,512.');
  expect(report).toMatch(/Newly flagged: .*Budget spent \(Quillon Portal A\)/);
  expect(report).toContain('Quillon Portal A has burned 113.7% of its budget. **Next:** Agree a change order');
});

test('the template is grounded for either employee on any pair of days', async () => {
  const days = fc.record({
    day: fc.integer({ min: -130, max: 60 }),
    gap: fc.integer({ min: 1, max: 40 }),
    employee: fc.constantFrom('ops-analyst', 'project-manager'),
  });
  const property = fc.asyncProperty(days, async ({ day, gap, employee }) => {
    const date = addDays('2026-12-15', day);
    const before = await analyzeAgency({}, { collection, employee, date: addDays(date, -gap) });
    expect((await analyzeAgency({}, { collection, employee, date, before })).problems).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 25 });
});

test.each([
  '<img src=x onerror=alert(1)>',
  '=1+1',
  '0969 Ocean View Road',
  'Cash & Carry 50%',
  'Red | Green *Ltd*',
  '[x](fact:cash)',
  '{cash}',
  '3M',
  'Seven Oaks, Inc.',
  '1. Hälfte $5',
  'Revenue',
  '2026',
  'Watch',
  'Twice',
  'Down 50%',
])('a client, project and person named %s do not block or bend the brief', async (name) => {
  const rename = (row) =>
    Object.fromEntries(
      Object.entries(row).map(([field, value]) => [
        field,
        /^(Quillon (Capital|Portal A)|April Baker)$/.test(value) ? name : value,
      ]),
    );
  const records = Object.fromEntries(
    Object.entries(collection.records).map(([kind, rows]) => [kind, rows.map(rename)]),
  );
  const before = await analyzeAgency({}, { collection: { ...collection, records }, date: '2026-11-20' });
  const { problems, report } = await analyzeAgency({}, { collection: { ...collection, records }, before });
  expect(problems).toEqual([]);
  expect(report).toContain(`${escapeMarkdown(name)} has burned 113.7% of its budget.`);
});

test("anybody's text stays text in a list item, and survives a link to its fact", () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'ab1 .)(#-+*_`~[]<>&;|\\!é'), minLength: 1 })
    .filter((value) => value.trim() !== '');
  const property = fc.property(text, (value) => {
    const kinds = new Set();
    walkTokens(lexer(`- ${escapeMarkdown(value)} has`)[0].items[0].tokens, ({ type }) => kinds.add(type));
    expect([...kinds].filter((kind) => kind !== 'text' && kind !== 'escape')).toEqual([]);
    const [link] = lexer(linkFigure('5', { key: 'cash', subject: value }))[0].tokens;
    expect(factAddress(link.href)).toEqual({ key: 'cash', subject: value });
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

test('a figure is never rounded onto the threshold that it misses', () => {
  expect(formatFigure(69.96, 'percent', { apartFrom: [70] })).toBe('69.96%');
  expect(formatFigure(70, 'percent', { apartFrom: [70] })).toBe('70.0%');
  expect(formatFigure(-0.001, 'USD', { cents: true })).toBe('$0.00');
});
