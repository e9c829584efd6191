import { afterAll, beforeAll, expect, test } from 'vitest';
import { ableOwner } from '../support/eval-model.js';
import { type FakeModel, startFakeModel } from '../support/fake-model.js';
import { replies } from '../support/team-model.js';
import { until } from '../support/until.js';
import { inspect } from './inspect.js';
import { portalForFile, press, see } from './portal.js';
import { openTeams } from './teams.js';

const portal = portalForFile();
let teams: Awaited<ReturnType<typeof openTeams>>;
let model: FakeModel;

beforeAll(async () => {
  const reply = (request) => (request.text.includes('Only ever ask') ? replies.question('Why?') : ableOwner(request));
  [teams, model] = await Promise.all([openTeams(portal), startFakeModel({ reply })]);
  const { api, piper, product } = teams;
  await api('POST /models', { name: 'Scripted', ...model.setup, signature: { retention: 'self_hosted' } });
  await api(`POST /employees/${piper.id}/versions`, { basedOn: 1, autonomy: { trainingDays: 0 } });
  await api(`PUT /employees/${piper.id}/dial`, { dial: 'gated' });
  for (const decision of ['approve', 'reject']) {
    await api('POST /tasks', {
      teamId: product.id,
      title: `Export, to ${decision}`,
      type: 'spec',
      assigneeSeatId: piper.seatId,
    });
    const { id, version } = await until(async () => (await api('GET /approvals?status=pending')).items[0]);
    await api(`POST /approvals/${id}/decision`, { decision, version });
  }
}, 180_000);
afterAll(() => model.close());

test('graduating asks for a baseline, and goes on once the evals have passed', async () => {
  const { page } = portal;
  await portal.open('/employees/product-owner/autonomy');
  await press(page, 'Graduate Spec and stories');
  await see(page, 'It needs a baseline first');
  await press(page, 'Run the evals');
  await press(page, 'Graduate');
  await see(page, 'Goes ahead, with a notice');
});

test('a persona that fails a case shows which, and one that passes is saved without a second press', async () => {
  const { page } = portal;
  await portal.open('/employees/product-owner');
  await press(page, 'Edit the persona');
  async function propose(persona: string) {
    await page.getByLabel('Its voice and its boundaries').fill(persona);
    await press(page, 'Review the change');
    await press(page, 'Save as version 3');
  }
  await propose('Only ever ask.');
  await see(page, 'It was not saved.');
  await see(page, 'It proposed question, and not spec.');
  await inspect(page, 'evals-refused');
  await press(page, 'Keep editing');
  await propose('Be brief.');
  await see(page, 'Product · Version 3');
  portal.expectRefusal(409);
});

test('the Quality tab charts the runs, takes a decision into the pack, and exports the record', async () => {
  const { page } = portal;
  await portal.open('/employees/product-owner/quality');
  await see(page, 'It has a baseline');
  expect(await page.getByRole('figure').filter({ hasText: 'Approval rate' }).innerText()).toContain('50% on average');
  await press(page, 'Add to pack Export, to approve');
  await page.getByLabel("A model's draft must say").fill('spreadsheet');
  await press(page, 'Add');
  await see(page, 'In the pack');
  await inspect(page, 'quality');

  const download = page.waitForEvent('download');
  await press(page, 'Export, masked');
  expect((await download).suggestedFilename()).toBe('reviews.jsonl');
});

test('the Quality tab says so when another model has come to serve the seat', async () => {
  const [{ id }] = (await teams.api('GET /models')).items;
  model.always({ hold: true }); // Or a sweep could settle it before it is seen.
  await teams.api(`PATCH /models/${id}`, { options: { thinkingTokens: 100 } });
  await portal.open('/employees/product-owner/quality');
  await see(portal.page, 'Its model has changed since its baseline');
  await inspect(portal.page, 'quality-untested');
});
