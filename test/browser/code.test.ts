import { expect, onTestFinished, test } from 'vitest';
import { SHOP, SYNONYMS } from '../support/code-search.js';
import { scratchFolder } from '../support/deployment.js';
import { startFakeEmbedder } from '../support/fake-embedder.js';
import { startFakeModel } from '../support/fake-model.js';
import { startGitHost } from '../support/git-host.js';
import { cloneInto } from '../support/skills.js';
import { teamReply } from '../support/team-model.js';
import { until } from '../support/until.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';
import { openTeams } from './teams.js';

const portal = portalForFile();

test("an owner connects an embedding model, searches the code, gives it to an employee and opens a run's citation", async () => {
  const { page } = portal;
  const [host, model] = [await startGitHost('cadre'), await startFakeModel({ reply: teamReply })];
  const embedder = await startFakeEmbedder({ synonyms: SYNONYMS });
  onTestFinished(async () => void (await Promise.all([host.close(), model.close(), embedder.close()])));
  await (await cloneInto(scratchFolder(), host.path)).push({ ...SHOP, '.env': 'A=1', 'x.html': '<img src=x>' });
  const { api, product, piper } = await openTeams(portal);
  await api('POST /models', { name: 'Scripted', ...model.setup, signature: { retention: 'self_hosted' } });
  await portal.open('/code');
  await see(page, 'No repository is connected');
  await api('POST /repositories', {
    teamId: product.id,
    name: 'shop',
    host: 'gitea',
    url: host.url,
    token: host.token,
  });

  await portal.open('/models');
  await press(page, 'Connect a model');
  await page.getByLabel('Provider', { exact: true }).selectOption('compatible');
  await page.getByLabel('Use', { exact: true }).selectOption('embeds');
  for (const [label, value] of Object.entries({
    Name: 'Search',
    Address: embedder.url,
    Model: 'mini',
    Key: embedder.key,
  }))
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.locator('[name=retention]').selectOption('self_hosted');
  await press(page, 'Save');
  await see(page, "It embeds every team's code");

  await follow(page, 'Code');
  await see(page, '4 files of main, at commit');
  await see(page, 'By words and by meaning');
  await see(page, 'May hold a secret: 1 file');
  await inspect(page, 'code-index');
  await page.getByLabel('Search the code').fill('reimburse money receipt');
  await see(page, 'Found by words and by meaning.');
  expect(await page.getByRole('list', { name: 'Code found' }).getByRole('link').first().innerText()).toBe(
    'shop/src/billing/refund.ts:1-7',
  );
  await inspect(page, 'code-search');

  await portal.open(`/employees/${piper.slug}/documents`);
  await press(page, 'Choose repositories');
  await page.getByLabel('shop').check();
  await press(page, 'Save');
  await page.getByRole('list', { name: 'Repositories' }).getByText('shop').waitFor();
  await inspect(page, 'code-seat');
  const { id } = await api('POST /tasks', {
    teamId: product.id,
    title: 'Reimburse money',
    type: 'spec',
    assigneeSeatId: piper.seatId,
  });
  const { work } = await until(async () => [await api(`GET /tasks/${id}`)].find(({ work }) => work?.actionId));
  await portal.open(`/runs/${work.runId}`);
  await inspect(page, 'code-trace');
  await follow(page, 'shop/src/billing/refund.ts:1-7');
  await see(page, 'ledger.reverse');
  expect(await page.locator('.cited').count()).toBe(7);
  await inspect(page, 'code-file');
});
