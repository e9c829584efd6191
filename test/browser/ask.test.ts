import { expect, test } from 'vitest';
import { AGENCY } from '../support/agency.js';
import { analyzeJson } from '../support/analyze.js';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('a question is answered, followed up, opened to its rows and found again', async () => {
  const { page } = portal;
  await analyzeJson(portal.deployment, AGENCY, { org: 'default' });
  const server = await portal.serve('start');
  await createFirstAccount(page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  const ask = async (text: string) => {
    await page.getByLabel('Your question').fill(text);
    await page.keyboard.press('Enter');
  };

  await follow(page, 'Ask');
  await ask('<b>Who</b> owes us the most?');
  await see(page, 'Data as of');
  await see(page, '<b>Who</b> owes us the most?');
  await follow(page, 'New conversation');
  await see(page, 'Your conversations');
  await inspect(page, 'ask');

  await ask('What does Oakmere owe?');
  await see(page, 'Which one do you mean?');
  await ask('Logistics');
  await see(page, '$29,887');
  await ask('Show me the invoices');
  await see(page, 'Invoice 2010');
  await inspect(page, 'ask-conversation');

  await page.reload();
  await page.getByRole('log').getByText('$29,887').first().click();
  await page.getByRole('dialog').getByText('2010').first().waitFor();
  await page.keyboard.press('Escape');

  await follow(page, 'See the steps');
  await see(page, 'Said what the facts do not answer');
  await inspect(page, 'ask-run');

  await follow(page, 'Ask');
  await press(page, 'What needs attention?');
  await see(page, 'Quillon Portal A');
  expect(await page.locator('.exchange').count()).toBe(1);
});
