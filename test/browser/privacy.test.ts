import { expect, test } from 'vitest';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('an owner tries a text, is refused a leak, and adds a name', async () => {
  const { page } = portal;
  const server = await portal.serve('start');
  await createFirstAccount(page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  await follow(page, 'Privacy');
  await see(page, /\d+ people, \d+ clients and \d+ projects are masked by name/);

  await page.getByLabel('Never mask').fill('Halcyon');
  await press(page, 'Save');
  await see(page, /recall would fall below 99% for your clients/);
  portal.expectRefusal(400);
  await page
    .getByLabel('Text', { exact: true })
    .fill('Ask Priya why Halcyon Ridge Health owes $48,200 for <b>bluebird</b>.');
  await press(page, 'Mask it');
  await see(page, 'Ask [PERSON_1b] why [CLIENT_1] owes $48,200 for <b>[NAME_1]</b>.');
  await inspect(page, 'privacy');

  await page.getByLabel('Never mask').fill('');
  await page.getByLabel('More projects').fill('Bluebird');
  await press(page, 'Save');
  await see(page, 'Saved.');
  await press(page, 'Mask it');
  await see(page, 'for <b>[PROJECT_1b]</b>.');
  await portal.open('/privacy');
  expect(await page.getByLabel('More projects').inputValue()).toBe('Bluebird');
});
