import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { validatePack } from '../../../domain/employee/pack.js';
import { computeMetrics } from '../../../domain/metrics/compute.js';
import { createDataset } from '../../../domain/metrics/dataset.js';
import { organizationSettingsSchema } from '../../../domain/organization-settings.js';
import { groundBrief, writeBrief } from '../../../domain/report/brief.js';
import { withoutFactLinks } from '../../../domain/report/markdown.js';
import { raiseFlags } from '../../../domain/scorecard/escalation.js';
import { rateMetrics } from '../../../domain/scorecard/rating.js';
import { readBuiltinEmployee } from '../../../integrations/employee-folders.js';
import { readSource } from '../../../integrations/sources/read-source.js';
import { AWKWARD_NAMES } from './cases.js';

const folder = fileURLToPath(new URL('../../fixtures/agency', import.meta.url));
const settings = organizationSettingsSchema.parse({});
const collection = await readSource(
  { type: 'exports', config: { folder } },
  { date: '2026-12-15', settings, heartbeat() {} },
);

async function analyze(employee, date, baseline = null, names = []) {
  const config = validatePack(await readBuiltinEmployee(employee));
  const computed = computeMetrics(config, createDataset(collection, date, settings, {}), baseline);
  const subjects = [...new Set(computed.metrics.map(({ subject }) => subject))].filter(Boolean).sort();
  const renamed = computed.metrics.map((metric) => ({
    ...metric,
    subject: names[subjects.indexOf(metric.subject)] ?? metric.subject,
  }));
  const metrics = rateMetrics(config.scorecard, renamed, baseline);
  const flags = raiseFlags(config, metrics, baseline);
  return {
    organization: names.at(-1) ?? 'Seven Oaks',
    date,
    config,
    metrics,
    flags,
    findings: computed.findings,
    baseline,
  };
}

const NOT_CLAIMS = /\d{1,2} [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d{1,2}, \d{4}|\d{4}-\d\d-\d\d/g;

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
    const brief = withoutFactLinks(writeBrief(analysis));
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
