import { afterAll, expect, test } from 'vitest';
import { startFakeQuickBooks } from '../support/fake-quickbooks.js';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();
const books = await startFakeQuickBooks();
afterAll(books.close);

/** The addresses are the fake's, in the place of Intuit's. */
async function enterKeys() {
  const { page } = portal;
  const { config, secret } = books.app;
  await page.getByLabel('Client ID').fill(config.clientId);
  await page.getByLabel('Client secret').fill(secret.clientSecret);
  await page.getByText('Advanced').click();
  await page.getByLabel('Consent page').fill(config.authorizeUrl);
  await page.getByLabel('Token address').fill(config.tokenUrl);
  await page.getByLabel('API address').fill(config.baseUrl);
}

test('an owner connects QuickBooks by its consent page, and the analyst reads it', async () => {
  const { page } = portal;
  const server = await portal.serve('start');
  await createFirstAccount(page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  await follow(page, 'Organizations');
  await press(page, 'New organization');
  await page.getByLabel('Name', { exact: true }).fill('Harbor');
  await page.getByLabel('Short name').fill('harbor');
  await press(page, 'Create organization');
  await press(page, 'Open Harbor');
  await follow(page, 'Connect a source');
  await press(page, 'Connect QuickBooks');
  await inspect(page, 'source-connect');
  await enterKeys();
  await press(page, 'Continue to QuickBooks');
  await see(page, 'Reads the books of Harbor & Pine Studio');
  expect(page.url()).toBe(`${portal.url}/sources/connections`);

  await press(page, 'Change QuickBooks for Ops Analyst');
  await page.getByLabel('Billing addresses').uncheck();
  await page.getByLabel('Days between reads').fill('2');
  await inspect(page, 'source-scope');
  await press(page, 'Save');
  await see(page, 'Every 2 days · Reports: Profit and loss, Balance sheet, Receivables');
  await inspect(page, 'source-connections');

  await press(page, 'Run now');
  await press(page, 'Run the analysis');
  await see(page, 'records from QuickBooks');
  await follow(page, 'Today');
  await page
    .getByRole('link', { name: /404,51/ })
    .first()
    .click();
  await see(page, 'QuickBooks Balance Sheet');
});

test('a dead credential leads from the inbox to reconnecting, and a source can be disconnected', async () => {
  const { page } = portal;
  books.revoke();
  await portal.open('/sources/connections');
  await press(page, 'Test QuickBooks');
  await see(page, 'Needs reconnecting');
  await inspect(page, 'source-dead');
  await portal.open('/inbox');
  await page.getByText('Reconnect the source').first().click();
  await follow(page, 'Open Sources');
  await press(page, 'Reconnect QuickBooks');
  await enterKeys();
  await press(page, 'Continue to QuickBooks');
  await see(page, 'Working');
  await see(page, 'Every 2 days');

  await press(page, 'Disconnect QuickBooks');
  await press(page, 'Disconnect');
  await page.getByRole('button', { name: 'Connect QuickBooks', exact: true }).waitFor();
});
