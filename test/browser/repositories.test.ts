import { expect, onTestFinished, test } from 'vitest';
import { startForge } from '../support/forges/forge.js';
import { SHOP } from '../support/repositories.js';
import { inspect } from './inspect.js';
import { portalForFile, press, see } from './portal.js';
import { openTeams } from './teams.js';

const portal = portalForFile();

test("an owner connects a repository and makes it the tracker, and a closed issue shows on its task's page", async () => {
  const { page } = portal;
  const [teams, forge] = [await openTeams(portal), await startForge('github', SHOP)];
  onTestFinished(forge.close);
  const dialog = page.getByRole('dialog');
  await portal.open(`/organization/${teams.product.id}`);
  await press(page, 'Connect a repository');
  await dialog.getByLabel('Address').fill(forge.url);
  await dialog.getByLabel('Access token').fill(forge.token);
  await inspect(page, 'repository-form');
  await press(dialog, 'Connect');
  await page.getByRole('list', { name: 'Repositories' }).getByText('GitHub · Branch main').waitFor();

  await press(page, 'Choose a tracker');
  await press(dialog, 'Save');
  await see(page, 'Stories become issues of shop');
  await inspect(page, 'team-repositories');

  await press(page, 'Webhook of shop');
  await press(page, 'Make a secret');
  await press(page, 'Make it');
  const [address, secret] = [
    await page.getByLabel('Webhook address').inputValue(),
    await page.getByRole('textbox', { name: 'Webhook secret' }).inputValue(),
  ];

  const story = await teams.api('POST /tasks', { teamId: teams.product.id, title: 'Export a list', type: 'story' });
  const { db } = await portal.deployment.open();
  const { organizationId } = await db.task.findUniqueOrThrow({ where: { id: story.id } });
  const url = forge.url.replace('.git', `/issues/${forge.add('issue', { state: 'done' }).number}`);
  await db.taskLink.create({
    data: { organizationId, taskId: story.id, kind: 'issue', place: forge.url, externalId: '1', url },
  });
  forge.add('pull', { body: 'Closes #1', state: 'done' });
  expect((await forge.notify(address, secret)).status).toBe(200);
  await portal.open(`/tasks/${story.id}`);
  const pull = page.getByRole('link', { name: 'Pull request #2' });
  expect(await pull.getAttribute('href')).toBe(forge.url.replace('.git', '/pull/2'));
  await see(page, 'so the task is done');
  await inspect(page, 'task-links');
});
