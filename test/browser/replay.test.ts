import { expect, test } from 'vitest';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('a threshold is changed, its replay is read, and only then is it saved', async () => {
  const { page } = portal;
  const server = await portal.serve('start');
  const [link] = await server.waitFor(/http\S+\/setup#\S+/);
  await createFirstAccount(page, link);
  await see(page, 'Do we have enough cash?');
  const { db } = await portal.deployment.open();
  const versions = await db.employeeVersion.count();

  await portal.open('/employees/ops-analyst/scorecard');
  await press(page, 'Edit thresholds of Cash cover');
  await page.getByLabel('Green lower limit').fill('60');
  await page.getByLabel('Amber lower limit').fill('50');
  await press(page, 'Review the change');
  await inspect(page, 'replay-offer');
  await press(page, 'See what would change');

  const replay = page.getByRole('region', { name: 'Replay' });
  await replay
    .getByRole('heading', { name: /^\d+ ratings?.* would have differed, over \d+ day/ })
    .waitFor({ timeout: 60_000 });
  const ratings = replay.getByRole('table', { name: 'Ratings that would differ' });
  expect(
    await ratings
      .getByRole('row', { name: /^Cash cover/ })
      .first()
      .innerText(),
  ).toMatch(/(Green|Amber)\s+Red/);
  expect((await replay.getByRole('insertion').allInnerTexts()).join()).toMatch(/Cash cover.*red/i);
  expect(await replay.innerText()).toMatch(/This replay spent\s+No model calls/);
  await inspect(page, 'replay');
  expect(await db.employeeVersion.count()).toBe(versions);

  await press(page, 'Keep editing');
  await page.getByLabel('Green lower limit').fill('61');
  await press(page, 'Review the change');
  await see(page, 'See what would change');
  await press(page, 'Save as version 2');
  await see(page, 'at least 61 months');
  expect(await db.employeeVersion.count()).toBe(versions + 1);
});
