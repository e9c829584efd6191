import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { addDays, monthOf } from '../../../domain/calendar.js';
import { employeeConfigSchema } from '../../../domain/employee/config.js';
import { computeMetrics } from '../../../domain/metrics/compute.js';
import { createDataset } from '../../../domain/metrics/dataset.js';
import { organizationSettingsSchema } from '../../../domain/organization-settings.js';
import { raiseFlags } from '../../../domain/scorecard/escalation.js';
import { rateMetrics } from '../../../domain/scorecard/rating.js';
import { demoAdapter } from '../../../integrations/sources/demo/index.js';

const files = ['employee', 'measures', 'scorecard', 'escalation'].map((name) => [
  name,
  parse(readFileSync(`employees/ops-analyst/${name}.yaml`, 'utf8')),
]);
const config = employeeConfigSchema.parse({ charter: 'Watch the numbers.', ...Object.fromEntries(files) });

async function analyze(anchor, day, preferences = {}) {
  const date = addDays(anchor, day);
  const settings = organizationSettingsSchema.parse(preferences);
  const context = { date, settings, heartbeat() {} };
  const session = await demoAdapter.connect({ anchor }, context);
  const collection = await demoAdapter.transform(await demoAdapter.fetch(session), context);
  const data = createDataset(collection, date, settings, {});
  const { metrics: unrated, findings } = computeMetrics(config, data, null);
  const metrics = rateMetrics(config.scorecard, unrated, null, data.name);
  const flags = raiseFlags(config, metrics, null, data.name).map(({ rule, subject }) =>
    `${rule} ${subject ?? ''}`.trim(),
  );
  const kpi = (key) => metrics.find((metric) => metric.key === key && metric.subject === null);
  return { ...collection, date, metrics, findings, flags, kpi };
}

// Every day of the week, both ends of a month and of a year, a leap day, and books both open and closed.
const ANCHORS = ['2027-01-01', '2027-03-31', '2028-02-29', '2027-07-10', '2026-11-15', '2027-06-28', '2026-12-31'];

describe('the demo agency', () => {
  it.each(ANCHORS)('has its troubles come to a head on %s', async (anchor) => {
    const [before, today] = [await analyze(anchor, -42), await analyze(anchor, 0)];
    expect(before.flags).toEqual([]);
    expect([before, today].map(({ kpi }) => kpi('cash_cover_months').status)).toEqual(['green', 'amber']);
    expect(today.flags.toSorted()).toEqual([
      'collections_slow',
      'issues_blocked',
      'missing_timesheets Daniel Okonkwo',
      'overloaded Priya Natarajan',
      'project_over_budget Tamarind Storefront Rebuild',
      'receivable_61_90 Halcyon Ridge Health',
      'receivable_91_plus Halcyon Ridge Health',
    ]);
    const fine = ['operating_margin_pct', 'ler', 'utilization_pct'];
    expect(fine.map((key) => today.kpi(key).status)).toEqual(['green', 'green', 'green']);
  });

  it.each([-56, 0, 45, 400, 3650])('has whole files and books that agree on day %i', async (day) => {
    const { files, findings, metrics, records, date, kpi } = await analyze('2026-12-15', day);
    expect(files.map(({ status }) => status)).toEqual(Array(9).fill('used'));
    expect(findings.notes.filter(({ message }) => message.includes('cadre alias'))).toEqual([]);
    expect(metrics.filter(({ detail }) => detail.missing || detail.partial)).toEqual([]);

    const receivable = records.balance.find((balance) => balance.date === date && balance.group === 'receivable');
    expect(kpi('ar_total').value).toBe(receivable.amount);
    expect(kpi('cash_cover_months').value).toBeGreaterThan(2);
    const month = monthOf(addDays(date, -45));
    const sum = (rows) => rows.reduce((total, { amount }) => total + amount, 0);
    const income = sum(records.ledger.filter((line) => line.month === month && line.section === 'income'));
    const worked = sum(records.time.filter((entry) => monthOf(entry.date) === month));
    expect(Math.abs(income / worked - 1)).toBeLessThan(0.25);
  });

  it('never changes the past', async () => {
    const [early, late] = [await analyze('2026-12-15', -30), await analyze('2026-12-15', 20)];
    const past = ({ records }, kind, field) =>
      records[kind].filter((row) => row[field] >= '2026-06' && row[field] < '2026-11').map(({ line, ...row }) => row);
    for (const [kind, field] of Object.entries({ time: 'date', ledger: 'month', balance: 'date', budget: 'start' })) {
      expect(past(early, kind, field)).not.toEqual([]);
      expect(past(late, kind, field)).toEqual(past(early, kind, field));
    }
    const unpaid = (world) => past(world, 'receivable', 'date').filter(({ client }) => client.startsWith('Halcyon'));
    expect(unpaid(early)).toHaveLength(3);
    expect(unpaid(late)).toEqual(unpaid(early));
  });

  it('reads the same in any time zone and with European preferences', async () => {
    const european = { timeZone: 'Pacific/Kiritimati', dateOrder: 'day-first', decimalMark: 'comma' };
    const [plain, other] = [await analyze('2027-03-04', 0), await analyze('2027-03-04', 0, european)];
    expect([other.metrics, other.findings]).toEqual([plain.metrics, plain.findings]);
  });
});
