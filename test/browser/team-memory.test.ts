import { afterAll, beforeAll, expect, test } from 'vitest';
import { type FakeModel, startFakeModel } from '../support/fake-model.js';
import { replies, teamReply } from '../support/team-model.js';
import { until } from '../support/until.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';
import { openTeams } from './teams.js';

const portal = portalForFile();
let teams: Awaited<ReturnType<typeof openTeams>>;
let model: FakeModel;

async function draftFor(title: string) {
  const { api, product, piper } = teams;
  const { id } = await api('POST /tasks', { teamId: product.id, title, type: 'spec', assigneeSeatId: piper.seatId });
  return until(async () => (await api('GET /approvals?status=pending')).items.find(({ task }) => task.id === id));
}

beforeAll(async () => {
  model = await startFakeModel({ reply: teamReply });
  teams = await openTeams(portal);
  await teams.api('POST /models', { name: 'Ours', ...model.setup, signature: { retention: 'self_hosted' } });
  model.script(
    replies.spec({ problem: 'The billing service depends on the ledger API. The invoicing service is slow.' }),
  );
  const { id, version } = await draftFor('Customers want CSV export');
  await teams.api(`POST /approvals/${id}/decision`, { decision: 'approve', version, note: 'Say who may download.' });
  await until(async () => (await teams.api(`GET /teams/${teams.product.id}/entities`)).items.length);
}, 240_000);
afterAll(() => model?.close());

test('a lead finds an example and corrects it, and the next similar task shows it in its trace', async () => {
  const { page } = portal;
  await portal.open(`/memory?employee=${teams.piper.slug}`);
  await follow(page, 'Examples');
  await page.getByRole('searchbox').fill('unicorn');
  await see(page, 'Nothing has those words');
  await page.getByRole('searchbox').fill('ledg');
  await press(page, /^Correct this about/);
  await page.getByLabel('Note').fill('Name the roles.');
  await press(page, 'Save');
  await see(page, 'Corrected by');
  await page.getByText('The work', { exact: true }).click();
  await inspect(page, 'memory-examples');

  await portal.open(`/actions/${(await draftFor('Export invoices as CSV')).id}`);
  await see(page, 'Name the roles.');
  await see(page, 'An example from a similar task');
  await inspect(page, 'memory-trace');
});

test('a lead opens a source, merges a duplicate, supersedes a statement and forgets a thing', async () => {
  const { page } = portal;
  await portal.open(`/memory/knowledge?team=${teams.product.id}`);
  await see(page, 'ledger API');
  await inspect(page, 'memory-knowledge');
  await follow(page, 'invoicing service');
  await press(page, 'Merge');
  await page.getByLabel('Merge into').selectOption({ label: 'billing service' });
  await press(page, 'Merge them');
  await see(page, 'Also called invoicing service');

  await press(page, /^Correct “The billing service depends/);
  await page.getByLabel('What the team knows').fill('It now reads the ledger once a night.');
  await page.getByLabel('It was right until now').check();
  await inspect(page, 'memory-statement-form');
  await press(page, 'Save');
  await page.getByRole('list', { name: 'Superseded' }).getByText('depends on the ledger API.').waitFor();
  await inspect(page, 'memory-entity');
  await page.getByRole('list', { name: 'Superseded' }).getByRole('link', { name: /^#1 / }).click();
  await see(page, '0 of 3 done');

  await page.goBack();
  await page.getByRole('button', { name: 'Forget', exact: true }).click();
  await press(page, 'Forget it');
  await page.getByRole('list', { name: 'Known' }).waitFor();
  await expect
    .poll(() => page.getByRole('list', { name: 'Known' }).getByRole('link').allInnerTexts())
    .toEqual(['CSV export']);
});
