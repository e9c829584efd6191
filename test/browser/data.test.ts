import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unzip } from '../support/everywhere.js';
import { until } from '../support/until.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('an owner sets retention, exports and erases a person, and erases the organization', async () => {
  const { page } = portal;
  await portal.enterDemo();
  const { db } = await portal.deployment.open();
  await follow(page, 'Data');
  await see(page, 'Everything is kept until you erase it');
  await page.getByLabel('Texts of model calls').fill('30');
  await press(page, 'Save retention');
  await see(page, '1 kind of data is removed after a time');

  async function downloaded(button: string) {
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
    return unzip(readFileSync(await download.path()));
  }
  expect((await downloaded('Download everything'))['tables/Subject.jsonl']).toContain('Lucía Paredes');

  // The demo's history is analyzed after its start, and an erasure waits for no run.
  await until(
    async () =>
      (await db.runRevision.count({ where: { run: { trigger: 'backfill' }, finishedAt: { not: null } } })) === 8,
    120_000,
  );
  await page.getByLabel('Name', { exact: true }).fill('Lucia Paredes');
  await press(page, 'Find this person');
  await see(page, 'Would be erased');
  await inspect(page, 'data');
  expect((await downloaded('Download their details'))['records.jsonl']).toContain('Lucía Paredes');
  await press(page, 'Erase their details');
  await page.getByLabel('To confirm, type: erase Lucia Paredes').fill('erase Lucia Paredes');
  await inspect(page, 'data-erase-person');
  await press(page, 'Erase for good');
  await see(page, 'They now appear as Erased-person-A.');
  await follow(page, 'Scorecard');
  await see(page, 'Erased-person-A');

  await portal.deployment.cadre(['halt']);
  await follow(page, 'Data');
  await press(page, 'Erase the organization');
  await page.getByLabel('To confirm, type: erase demo').fill('erase demo');
  await portal.mayRefuse(404, async () => {
    await Promise.all([page.waitForEvent('load'), press(page, 'Erase for good')]);
    await see(page, 'My organization');
  });
  await until(async () => (await db.runRevision.count()) === 0);
}, 240_000);
