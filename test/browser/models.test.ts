import { expect, test } from 'vitest';
import { AGENCY } from '../support/agency.js';
import { analyzeJson } from '../support/analyze.js';
import { writer } from '../support/fake-writer.js';
import { fakeModel } from '../support/model-desk.js';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('an owner connects and signs for a model, reads what it saw and cost, and lowers a budget', async () => {
  const { page, deployment } = portal;
  const fake = await fakeModel({ reply: writer() });
  await analyzeJson(deployment, AGENCY, { date: '2026-12-01' });
  const server = await portal.serve('start');
  await createFirstAccount(page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  const dialog = page.getByRole('dialog');
  const fill = (label: string, text: string) => dialog.getByLabel(label, { exact: true }).fill(text);
  async function submit(name: string) {
    await dialog.getByRole('button', { name, exact: true }).click();
    await dialog.waitFor({ state: 'detached' });
  }

  await follow(page, 'Models');
  await see(page, 'No model is connected');
  await press(page, 'Connect a model');
  await dialog.getByLabel('Provider', { exact: true }).selectOption('llama.cpp');
  const typed = { Name: 'Ours', Address: fake.url, Model: 'small', Key: fake.key };
  for (const [label, text] of Object.entries({ ...typed, 'Input price': '3', 'Output price': '15' }))
    await fill(label, text);
  await inspect(page, 'model-form');
  await submit('Save');
  await see(page, 'Not signed');
  await press(page, 'Test Ours');
  await see(page, 'The model answered');
  await press(page, 'Sign Ours');
  await dialog.getByLabel('What the provider does with prompts').selectOption('Runs on our own servers');
  await submit('Sign');
  await see(page, 'It serves every seat');
  await inspect(page, 'models');
  await follow(page, 'Seats');
  await press(page, /^Change /);
  await dialog.getByLabel('Reasoning').selectOption('Ours');
  await submit('Save');
  await inspect(page, 'model-seats');
  expect(await deployment.cadre(['model', '--test'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Signed.*answered/s),
  });

  const { runId, writer: wrote } = await analyzeJson(deployment, AGENCY);
  expect(wrote).toBe('model');
  await portal.open(`/runs/${runId}`);
  await see(page, /1 model call · [\d,]+ tokens · \$/);
  await inspect(page, 'run-with-model');
  const call = page.locator('.model-call').first();
  await call.locator('summary').first().click();
  await see(page, 'Sent to Ours.');
  expect((await call.locator('mark').allInnerTexts()).join()).toContain('[CLIENT_1]');
  expect(await call.textContent()).not.toMatch(/Quillon|Marrowgate/);
  if (process.env.SCREENSHOTS) await call.screenshot({ path: `${process.env.SCREENSHOTS}/model-call.png` });

  await follow(page, 'Cost');
  await see(page, /Models cost \$0\.\d+ in 30 days/);
  await press(page, 'Change budgets');
  await fill("Everybody's day, in tokens", '100');
  await submit('Save');
  await see(page, 'of 100 tokens');
  await inspect(page, 'cost');
});
