import { expect, onTestFinished, test } from 'vitest';
import { PASSWORD } from '../support/api.js';
import { deploymentWith } from '../support/deployment.js';
import { secretOf } from '../support/served.js';
import { launchChromium } from './chromium.js';

test("the embedded Temporal UI shows a run's input to a signed-in platform admin, and to nobody else", async () => {
  const deployment = deploymentWith();
  onTestFinished(deployment.close);
  const server = deployment.spawn(['start']);
  const [link, url] = await server.waitFor(/(http\S+)\/setup#\S+/);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());

  const admin = await browser.newContext({ baseURL: url });
  const data = { token: secretOf(link), name: 'Ada', email: 'ada@example.com', password: PASSWORD };
  await admin.request.post('/api/v1/auth/setup', { data });
  const get = async (path: string) => (await admin.request.get(`/api/v1/${path}`)).json();
  const { temporalUrl } = await get(`runs/${(await get('runs')).items[0].id}`);
  const { organization } = await get('me');

  const page = await admin.newPage();
  await page.goto(temporalUrl);
  await page.locator('.cm-content', { hasText: organization.id }).first().waitFor();

  const stranger = await browser.newPage();
  await stranger.goto(temporalUrl);
  const input = stranger.locator('.cm-content', { hasText: 'encryption-key-id' }).first();
  expect(await input.innerText()).not.toContain(organization.id);
});
