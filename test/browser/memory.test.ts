import { afterAll, beforeAll, expect, test } from 'vitest';
import { startFakeModel } from '../support/fake-model.js';
import { remarking } from '../support/fake-writer.js';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();
const NOTE = 'Slow payment is normal before the holidays.';
let model;

const itemWith = (text: string | RegExp) => portal.page.getByRole('listitem').filter({ hasText: text }).first();
const closed = () => portal.page.getByRole('dialog').waitFor({ state: 'detached' });

beforeAll(async () => {
  model = await startFakeModel({ reply: remarking({ evidence: 'Days sales outstanding is {dso_days}.', note: NOTE }) });
  Object.assign(portal.deployment.env, model.env, { CADRE_ORG: 'demo' });
  const server = await portal.serve('start');
  await createFirstAccount(portal.page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  await portal.page.getByRole('link', { name: 'Review in the inbox' }).waitFor();
}, 180_000);
afterAll(() => model?.close());

test('a remark waits in the inbox, is accepted on the Memory page, and is promoted to a directive', async () => {
  const { page } = portal;
  await portal.open('/inbox');
  await page
    .getByRole('list', { name: 'Waiting for you' })
    .getByRole('link', { name: /insight/i })
    .click();
  await see(page, 'No prompt or brief has it until you accept it');
  await inspect(page, 'inbox-insight');
  await follow(page, 'Open Memory');
  await see(page, '1 insight to review');
  await inspect(page, 'memory');
  await press(page, /^Accept/);
  await see(page, 'Accepted');

  await itemWith(NOTE)
    .getByRole('button', { name: /^Promote/ })
    .click();
  await page.getByLabel('What it does').selectOption('target');
  await inspect(page, 'memory-promote');
  await page.getByLabel('What it does').selectOption('context');
  await press(page, 'Save the directive');
  await closed();
  await see(page, 'Context on Days sales outstanding');
  expect(await itemWith(NOTE).innerText()).toContain('Ada Moreno');
});

test('retiring a directive marks the run that used it, until that is reviewed', async () => {
  const { page } = portal;
  await itemWith('new payment system')
    .getByRole('button', { name: /^Retire/ })
    .click();
  await press(page, 'Retire it');
  await closed();
  await follow(page, 'Past');
  await see(page, 'Made a directive');
  await inspect(page, 'memory-past');
  await follow(page, /runs? to review/);
  await page
    .getByRole('row')
    .filter({ hasText: /review/i })
    .getByRole('link')
    .first()
    .click();
  await see(page, 'This run used something that has been retired since');
  await see(page, 'What it remembered');
  await inspect(page, 'run-retired');
  await press(page, 'Mark as reviewed');
  await page.getByText('This run used something').waitFor({ state: 'detached' });
});

test('the persona is edited, and saved as a new version after its difference is shown', async () => {
  const { page } = portal;
  await portal.open('/employees/ops-analyst');
  await press(page, /^Edit\s+the persona/);
  await page.getByLabel('Its voice and its boundaries').fill('Be dry and exact. <img src=x>');
  await press(page, 'Review the change');
  await see(page, 'persona.md');
  await inspect(page, 'persona');
  await press(page, 'Save as version 2');
  await closed();
  await see(page, 'Be dry and exact. <img src=x>');
});
