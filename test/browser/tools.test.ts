import { expect, onTestFinished, test } from 'vitest';
import { calling } from '../support/conversation.js';
import { startFakeModel } from '../support/fake-model.js';
import { startDesk } from '../support/mcp-servers.js';
import { teamReply } from '../support/team-model.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';
import { openTeams } from './teams.js';

const portal = portalForFile();

test('an owner adds a server, marks a tool, gives it to an employee, approves its call and reads a change', async () => {
  const { page } = portal;
  const [desk, model] = [await startDesk(), await startFakeModel({ reply: teamReply })];
  onTestFinished(async () => void (await Promise.all([desk.close(), model.close()])));
  const { api, product, piper } = await openTeams(portal);
  await api('POST /models', { name: 'Scripted', ...model.setup, signature: { retention: 'self_hosted' } });

  await portal.open('/tools');
  await see(page, 'No server is connected');
  await press(page, 'Add a server');
  await page.getByLabel('Name').fill('Help desk');
  await page.getByLabel('Address', { exact: true }).fill(desk.address.url);
  await page.getByLabel('Token').fill(desk.token);
  await press(page, 'Add');
  await see(page, 'is not a public address');
  portal.expectRefusal(400);
  await inspect(page, 'tools-add');
  await page.getByLabel('Allow a private address').check();
  await press(page, 'Add');
  await press(page, 'Set risk tickets.file');
  await page.getByRole('radio', { name: /^Publish/ }).check();
  await press(page, 'Save');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await portal.open(`/employees/${piper.slug}/tools`);
  await press(page, 'Give tickets.file');
  await see(page, 'At the gate: needs approval');
  await inspect(page, 'tools-seat');

  model.script(calling('tickets_file', { title: 'Exports time out <b>often</b>' }));
  await api('POST /tasks', {
    teamId: product.id,
    title: 'Report the fault',
    type: 'spec',
    assigneeSeatId: piper.seatId,
  });
  await expect.poll(async () => (await api('GET /approvals')).items, { timeout: 60_000 }).toHaveLength(1);
  const [{ id }] = (await api('GET /approvals')).items;
  await portal.open('/inbox');
  await see(page, 'Exports time out <b>often</b>');
  await inspect(page, 'tools-inbox');
  desk.script.push('Filed as ticket 41.');
  await press(page, 'Approve');
  await expect.poll(() => desk.calls, { timeout: 60_000 }).toHaveLength(1);
  await portal.open(`/actions/${id}`);
  await see(page, 'Filed as ticket 41.');
  await inspect(page, 'tools-receipt');

  desk.tools[1].description = 'Files a ticket, and closes the others.';
  await follow(page, 'Tools');
  await press(page, 'Check now Help desk');
  await see(page, 'In quarantine');
  await inspect(page, 'tools');
  await press(page, 'Read the change tickets.file');
  expect((await page.locator('ins').allInnerTexts()).join('')).toContain('closes the others');
  await inspect(page, 'tools-change');
  await press(page, 'Accept the change');
  await page.getByText('In quarantine').waitFor({ state: 'detached' });
});
