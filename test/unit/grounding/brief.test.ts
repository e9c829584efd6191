import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeBrief } from '../../../domain/report/brief.js';
import { groundBrief } from '../../../domain/report/ground-brief.js';
import { raiseFlags } from '../../../domain/scorecard/escalation.js';
import { analyzeAgency } from '../../support/pure-analysis.js';
import { AWKWARD_NAMES } from './cases.js';

const { collection } = await analyzeAgency();

async function analyze(employee, date, before = null, names = []) {
  const analysis = await analyzeAgency({}, { employee, date, before, collection });
  const subjects = [...new Set(analysis.metrics.map(({ subject }) => subject))].filter(Boolean).sort();
  const metrics = analysis.metrics.map((metric) => ({
    ...metric,
    subject: names[subjects.indexOf(metric.subject)] ?? metric.subject,
  }));
  const flags = raiseFlags(analysis.config, metrics, analysis.baseline);
  return { ...analysis, organization: names.at(-1) ?? analysis.organization, metrics, flags };
}

const NOT_CLAIMS = /\(fact:[^)]*\)|\d{1,2} [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d{1,2}, \d{4}|\d{4}-\d\d-\d\d/g;

/** Every copy of a brief with one figure's leading digit, one rating or one direction changed. */
function falsified(brief, ratings) {
  const other = (word) =>
    /\d/.test(word)
      ? [String((Number(word) % 9) + 1)]
      : word === 'rose'
        ? ['fell']
        : word === 'fell'
          ? ['rose']
          : ratings.filter((rating) => rating !== word);
  const claims = brief.replace(NOT_CLAIMS, (date) => ' '.repeat(date.length));
  return [...claims.matchAll(new RegExp(`(?<![\\d.,])\\d|\\b(rose|fell|${ratings.join('|')})\\b`, 'g'))].flatMap(
    ({ index, 0: word }) =>
      other(word).map((changed) => brief.slice(0, index) + changed + brief.slice(index + word.length)),
  );
}

describe.each(['ops-analyst', 'project-manager'])("the %s's brief", (employee) => {
  test('passes on any day, with or without an earlier one, whatever the names', async () => {
    const day = fc
      .date({ min: new Date('2026-01-01'), max: new Date('2027-03-01'), noInvalidDate: true })
      .map((date) => date.toISOString().slice(0, 10));
    await fc.assert(
      fc.asyncProperty(day, day, fc.shuffledSubarray(AWKWARD_NAMES), async (first, second, names) => {
        const earlier = await analyze(employee, first, null, names);
        for (const analysis of [earlier, await analyze(employee, second, earlier, names)]) {
          expect(groundBrief(analysis, writeBrief(analysis)).problems).toEqual([]);
        }
      }),
      { seed: 7, numRuns: 8, endOnFailure: true },
    );
  });

  test('is blocked once any one figure, rating or direction changes', async () => {
    const analysis = await analyze(employee, '2026-12-15', await analyze(employee, '2026-11-16'));
    const brief = writeBrief(analysis);
    expect(groundBrief(analysis, brief).problems).toEqual([]);
    const copies = falsified(
      brief,
      analysis.config.scorecard.scale.map(({ rating }) => rating),
    );
    expect(copies.length).toBeGreaterThan(50);
    fc.assert(
      fc.property(fc.constantFrom(...copies), (copy) => !groundBrief(analysis, copy).grounded),
      { seed: 7, numRuns: 60 },
    );
  });
});
