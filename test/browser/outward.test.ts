import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { caller } from '../support/api.js';
import { listenOnLoopback } from '../support/held-replies.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('a person connects an assistant, and an owner decides what it is given', async () => {
  const { page } = portal;
  await portal.enterDemo();
  await portal.open('/account');
  await see(page, 'Assistants get placeholders for names');
  await press(page, 'Connect an assistant');
  await page.getByLabel('Which assistant is it?').fill('Desk assistant');
  await press(page, 'Create token');
  const token = await page.getByLabel('API token', { exact: true }).inputValue();
  const address = await page.getByLabel('Address', { exact: true }).inputValue();
  await inspect(page, 'assistant-token');
  const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'get_brief' } };
  const brief = async () => (await caller(address, { Authorization: `Bearer ${token}` })('POST ', { body })).text;
  expect(await brief()).toContain('[CLIENT_1]');

  await page.keyboard.press('Escape');
  await follow(page, 'Change this on Privacy.');
  await page.getByLabel('Assistants get real names').check();
  await press(page, 'Set access');
  await see(page, 'In force');
  await inspect(page, 'assistant-privacy');
  expect(await brief()).toContain('Halcyon');
  await portal.open('/account');
  await see(page, 'Assistants get real names');
  await inspect(page, 'assistant-account');
});

test('an owner adds a webhook, tests it, and sends a refused event again', async () => {
  const { page } = portal;
  const received = [];
  const server = createServer(async (request, response) => {
    received.push([await text(request), request.headers]);
    response.writeHead(received.length === 1 ? 410 : 204).end();
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}/cadre`;
  onTestFinished(() => void server.close());

  await portal.open('/channels/webhooks');
  await inspect(page, 'webhooks-empty');
  await press(page, 'Add an endpoint');
  await page.getByLabel('Name', { exact: true }).fill('Release <b>bot</b>');
  await page.getByLabel('Address').fill(url);
  await page.getByLabel('A task is done').check();
  await press(page, 'Add endpoint');
  await see(page, /is not a public address/);
  portal.expectRefusal(400);
  await page.getByLabel('Is on a private network').check();
  await inspect(page, 'webhook-form');
  await press(page, 'Add endpoint');
  const secret = await page.getByLabel('Signing secret').inputValue();
  await page.keyboard.press('Escape');

  await press(page, /^Send a test/);
  await see(page, /The endpoint answered 410/);
  await inspect(page, 'webhooks');
  await press(page, 'Send again');
  await see(page, /^Sent$/);
  expect(received.map(([body, headers]) => new Webhook(secret).verify(body, headers).type)).toEqual([
    'webhook.test',
    'webhook.test',
  ]);
  await press(page, /^Remove Release/);
  await press(page, 'Remove');
  await see(page, 'No endpoints yet');
});
