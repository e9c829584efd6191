import { beforeAll, expect, test } from 'vitest';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();
const dialog = () => portal.page.getByRole('dialog').last();
const closed = () => portal.page.getByRole('dialog').waitFor({ state: 'detached' });
const seat = (text: string) =>
  portal.page.getByRole('list', { name: 'Seats' }).getByRole('listitem').filter({ hasText: text });

async function add(button: string | RegExp, label: string, text: string) {
  await press(portal.page, button);
  await dialog().getByLabel(label, { exact: true }).fill(text);
  await portal.page.keyboard.press('Enter');
  await closed();
}

beforeAll(portal.enterDemo, 180_000);

test('the chart shows each seat with its dial, spend and approvals, and grows a division, a service and a team', async () => {
  const { page } = portal;
  await follow(page, 'Chart');
  await see(page, 'Gated · No spend in 30 days');
  expect(await seat('Ops Analyst').innerText()).toMatch(/\d+ waiting for approval/);
  await inspect(page, 'organization');

  await add('Add a division', 'Name', 'Customers <b>');
  await add('Add a product or service to Customers <b>', 'Name', 'Help desk');
  await press(page, 'Edit Customers <b>');
  await press(page, 'Remove Customers <b>');
  await press(page, 'Remove');
  await see(page, 'still holds Help desk');
  portal.expectRefusal(409);
  await inspect(page, 'organization-remove');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await closed();
  await add('Add a team to Help desk', 'Name', 'Support');
  await page.getByRole('heading', { name: 'Support', level: 1 }).waitFor();
  await inspect(page, 'team-empty');
});

test('an open seat offers a hire, whose form says why the freer dials are closed', async () => {
  const { page } = portal;
  await add('Add a seat', 'Role', 'Tester');
  await follow(page, 'Hire for Tester');
  await page.getByRole('radio', { name: /^QA Engineer/ }).check();
  expect(await page.getByRole('radio', { name: /^Gated.*after 7 days of training/ }).isDisabled()).toBe(true);
  await page.getByLabel('Name', { exact: true }).fill('Quinn');
  await page.getByLabel('Monogram').fill('Q');
  await page.getByRole('checkbox').first().uncheck();
  await inspect(page, 'hire-form');
  await press(page, 'Hire QA Engineer');
  await see(page, 'AI employee in Support');
  await page.getByRole('link', { name: 'Training' }).waitFor();
  expect(await page.getByRole('navigation', { name: 'Quinn' }).getByRole('link').allInnerTexts()).toEqual([
    'Overview',
    'History',
    'Autonomy',
    'Skills',
    'Documents',
    'Tools',
    'Quality',
    'Versions',
  ]);
  expect(await page.getByRole('button', { name: 'Run now' }).count()).toBe(0);
  await inspect(page, 'employee-qa');
});

test('its skills change as a version, and its other tabs suit an employee with no scorecard', async () => {
  const { page } = portal;
  await page.getByRole('navigation', { name: 'Quinn' }).getByRole('link', { name: 'Skills' }).click();
  await see(page, /^Off$/);
  await inspect(page, 'employee-skills');
  await press(page, 'Choose skills');
  await page.getByRole('checkbox').first().check();
  await press(page, 'Review the change');
  await press(page, 'Save as version 2');
  await closed();
  expect(await page.getByText(/^Off$/).count()).toBe(0);

  await follow(page, 'Documents');
  await see(page, 'It has no documents');
  await inspect(page, 'employee-documents');
  await follow(page, 'Autonomy');
  await see(page, 'Test plan');
  expect(await page.getByRole('main').innerText()).not.toMatch(/brief|reminder/i);
  await inspect(page, 'employee-qa-autonomy');
  await follow(page, 'Overview');
  await press(page, 'Mark as managed');
  await see(page, 'Only a platform admin can change it');

  await portal.open('/ask?employee=qa-2');
  await see(page, 'What is on the board?');
  await portal.open('/');
  await see(page, 'Open flags');
  expect(await page.getByRole('main').innerText()).not.toContain('Quinn');
  await portal.open('/employees/ops-analyst/history');
  await see(page, /^Analysis of /);
  await inspect(page, 'employee-history');
});

test('a team takes work from another, by a link that can be changed and removed', async () => {
  const { page } = portal;
  await portal.open('/organization');
  await follow(page, 'Support');
  await press(page, 'Receive work from a team');
  await dialog().getByLabel('From').selectOption({ label: 'Product' });
  await dialog().getByLabel('Assign it to').selectOption({ label: 'Quinn' });
  await inspect(page, 'team-link-form');
  await press(page, 'Add the link');
  await see(page, 'Accepted automatically · Assigned to Quinn');
  await press(page, 'Edit the story link from Product to Support');
  await page.getByRole('radio', { name: /^Triage/ }).check();
  await press(page, 'Save');
  await see(page, 'Waits in triage');
  await closed();
  await inspect(page, 'team');
  await press(page, 'Remove the story link from Product to Support');
  await press(page, 'Remove');
  await see(page, 'None yet');
});

test('an employee is paused, resumed and replaced by a person, and its page stays', async () => {
  const { page } = portal;
  await follow(page, 'Quinn');
  await press(page, 'Pause');
  await see(page, 'Quinn has been paused since');
  await inspect(page, 'employee-paused');
  await portal.open('/ask?employee=qa-2');
  await press(page, 'Resume');
  await page.getByLabel('Your question').waitFor();

  await follow(page, 'Quinn');
  await press(page, 'Replace or let go');
  await dialog().getByLabel('Who takes the seat').selectOption({ label: 'Ada Moreno' });
  await inspect(page, 'employee-replace');
  await press(page, 'Let Quinn go');
  await see(page, 'Quinn left its seat on');
  await inspect(page, 'employee-former');

  await follow(page, 'Chart');
  await follow(page, 'Support');
  await see(page, 'Former employees');
  await press(page, 'Edit Ada Moreno');
  await press(page, 'Close the seat QA');
  await press(page, 'Close the seat');
  await see(page, 'No seats yet');
  await portal.open('/audit');
  await see(page, 'Let an employee go');
  await inspect(page, 'audit-organization');
});
