import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { packageRoot } from '../../settings.js';
import { analyzeJson, expectKpis } from '../support/analyze.js';
import { createDeployment, scratchFolder } from '../support/deployment.js';

const shared = join(packageRoot, '../shared');
const deployment = await createDeployment();
afterAll(deployment.close);

test("the invented agency's values come out of the command", async () => {
  const { date, kpis } = JSON.parse(readFileSync(join(shared, 'agency/expected.json'), 'utf8'));
  expectKpis((await analyzeJson(deployment, join(shared, 'agency/exports'), { date })).kpis, kpis);
});

test.each(['csv', 'xlsx'])('real QuickBooks downloads as %s give the values that they state', async (format) => {
  const folder = scratchFolder();
  for (const report of ['pnl-by-month', 'balance-sheet', 'ar-aging-summary'])
    cpSync(join(shared, `samples/exports/qbo-us1-${report}.${format}`), join(folder, `${report}.${format}`));
  const { status, kpis, dataQuality } = await analyzeJson(deployment, folder, { date: '2025-07-27', org: format });

  expect(status).toBe('completed');
  const values = {
    cash: 2001,
    revenue: 8705.77,
    operating_margin_pct: 50.2,
    cash_cover_months: 1.38,
    cash_runway_months: 2.36,
    ler: null,
    ar_total: 5281.52,
    ar_91_plus: 5281.52,
  };
  expectKpis(
    kpis,
    Object.entries(values).map(([key, value]) => ({ key, value })),
  );
  expect(dataQuality).toContainEqual({
    source: `ar-aging-summary.${format}`,
    message: expect.stringMatching(/December 21, 2025, after/),
  });
});
