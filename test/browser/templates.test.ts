import { beforeAll, expect, test } from 'vitest';
import { ownSkill } from '../support/tenants.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();
const dialog = () => portal.page.getByRole('dialog').last();
const closed = () => portal.page.getByRole('dialog').waitFor({ state: 'detached' });
const field = (label: string) => portal.page.getByLabel(label, { exact: true }).last();
const lines = (list: string) => portal.page.getByRole('list', { name: list, exact: true }).innerText();

beforeAll(portal.enterDemo, 180_000);

test('an owner writes a template with suggested skills, makes a team from it, and hires from its gaps', async () => {
  const { page } = portal;
  await follow(page, 'Templates');
  await follow(page, 'New team template');
  await field('Name').fill('Help desk <b>');
  await field('Role').fill('Support Agent');
  await field('Who can fill it').selectOption('generalist');
  await page.getByRole('checkbox', { name: 'Review', exact: true }).check();
  await see(page, 'Written for the role Support.');
  await inspect(page, 'template-builder');
  await press(page, 'Add all');
  await press(page, 'Save');
  await press(page, 'Use Help desk <b>');
  await field('Name').fill('Care');
  await press(page, 'Make the team');
  await see(page, 'Support Agent is open');

  const teamId = page.url().split('/').at(-1);
  for (const [type, title] of [
    ['review', 'A customer cannot sign in'],
    ['test', 'Check the export'],
  ])
    await page.request.post(`${portal.url}/api/v1/tasks`, {
      data: { teamId, type, title },
      headers: { Origin: portal.url },
    });
  await page.reload();
  await see(page, 'Nobody takes test tasks');
  await inspect(page, 'team-gaps');

  await follow(page, /^Hire an AI as Support Agent/);
  await see(page, 'Filled in from the template Help desk <b>');
  expect(await page.getByRole('checkbox', { name: /^Draft a support reply/ }).isChecked()).toBe(true);
  await field('What it will do (optional)').fill('Writes the timeline of an outage');
  await press(page, 'Add Review an incident');
  await inspect(page, 'hire-prefilled');
  await press(page, 'Hire Support Agent');
  await see(page, 'AI employee in Care');
  await portal.open('/employees/generalist/skills');
  expect(await lines('Skills')).toMatch(/Review an incident/);

  await portal.open(`/organization/${teamId}`);
  await press(page, /^Assign #\d+ to Support Agent/);
  await page.getByText('Support Agent has skills').waitFor({ state: 'detached' });
});

test('a new version waits for the owner, who reads what it changes', async () => {
  const { page } = portal;
  await follow(page, 'Templates');
  await follow(page, 'Edit Help desk <b>');
  await press(page, 'Remove the seat');
  await press(page, 'Add a seat');
  await field('Role').fill('Support Lead');
  await press(page, 'Save as version 2');
  await page.getByRole('button', { name: 'Review version 2 for Care' }).waitFor();
  await inspect(page, 'templates');
  await press(page, 'Review version 2 for Care');
  await see(page, 'Support Agent has left the template, and stays because it is occupied.');
  await inspect(page, 'template-update');
  await press(page, 'Take version 2');
  await see(page, 'Up to date');

  await follow(page, 'Copy Software division');
  await press(page, 'Add a link');
  await field('Finishes a').selectOption('release');
  await inspect(page, 'template-division');
  await press(page, 'Save');
  await press(page, 'Use Software division (copy)');
  await field('Name').fill('Technical');
  await press(page, 'Make the division');
  await page.getByRole('list', { name: 'Seats of Platform' }).waitFor();
});

test('the platform admin curates the catalogue and sets a plan, and the owner sees what is over it', async () => {
  const { page } = portal;
  const { db } = await portal.deployment.open();
  await ownSkill(
    db,
    (await db.organization.findFirstOrThrow({ where: { demo: true } })).id,
    'check-contract',
    'public',
  );
  await follow(page, 'Templates');
  await press(page, 'Make standard Software division (copy)');
  await press(page, 'Add to the catalogue');
  await closed();
  await follow(page, 'Catalogue');
  await page.getByRole('button', { name: 'Remove Software division (copy)' }).waitFor();
  await press(page, 'Edit Triage a bug');
  await dialog().getByRole('checkbox').uncheck();
  await press(page, 'Save');
  await closed();
  await inspect(page, 'catalogue');
  await press(page, 'Review check-contract');
  await inspect(page, 'catalogue-offer');
  await press(page, 'Add to the catalogue');
  await closed();
  expect(await lines('Skills')).toMatch(/Triage a bug.*Hidden.*check-contract/s);

  await follow(page, 'Organizations');
  await press(page, /^Mark as managed/);
  await press(page, /^Stop managing/);
  await press(page, /^Plan: Unlimited/);
  await dialog().getByRole('combobox').selectOption('free');
  await see(page, /\d AI seats, over the limit of 1/);
  await inspect(page, 'plan-downgrade');
  await press(page, 'Set the plan');
  await closed();
  await follow(page, 'Plan');
  await see(page, 'You are on the Free plan');
  await inspect(page, 'plan');
  await follow(page, 'Templates');
  await see(page, 'Templates of your own need the Scale plan');
  await inspect(page, 'templates-locked');
});
