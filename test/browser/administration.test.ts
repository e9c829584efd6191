import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { AGENCY, AGENCY_DATE, changedFiles } from '../support/agency.js';
import { createFirstAccount, PASSWORD, PHONE } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see, upload } from './portal.js';

const portal = portalForFile();
let viewer: Page;

async function menuOf(page: Page) {
  return page.getByRole('navigation', { name: 'Main' }).getByRole('link').allInnerTexts();
}

test('an organization with no data says what to do first', async () => {
  const { page } = portal;
  const server = await portal.serve('start');
  await createFirstAccount(page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  await follow(page, 'Organizations');
  await press(page, 'New organization');
  await page.getByLabel('Name', { exact: true }).fill('Tidewater');
  await page.getByLabel('Short name').fill('tidewater');
  await press(page, 'Create organization');
  await press(page, 'Open Tidewater');
  await see(page, 'Start with your exports');
  await inspect(page, 'today-empty');
});

test('an invited viewer is told why there is nothing to see, and gets no controls', async () => {
  const { page } = portal;
  await follow(page, 'People');
  await press(page, 'Invite someone');
  await page.getByLabel('Email').fill('lin@example.com');
  await inspect(page, 'invite-form');
  await press(page, 'Create invitation');
  viewer = await portal.visitor();
  await viewer.goto(await page.getByLabel('One-time link').inputValue());
  await press(page, 'Close');
  await inspect(viewer, 'invitation');
  await viewer.getByLabel('Your name').fill('Lin Okafor');
  await viewer.getByLabel('Password').fill(PASSWORD);
  await press(viewer, 'Accept invitation');
  await see(viewer, 'Nothing has been shared with you yet');
  expect(await menuOf(viewer)).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/Sources|People|Audit|Hire/)]),
  );
  await portal.open('/audit', viewer);
  await see(viewer, 'Your role does not include this page');
});

test('a run with nothing to read fails, says why, and can be run again', async () => {
  const { page } = portal;
  await follow(page, 'Sources');
  await upload(page, { 'hours.csv': 'When,Who,Spent\n03/04/2026,Lin,90\n04/04/2026,Lin,30\n' });
  await follow(page, 'Today');
  await press(page, 'Run now');
  await press(page, 'Run the analysis');
  await see(page, 'There is no usable input.');
  await press(page, 'Run again');
  await see(page, 'Revision 2, shown here');
  await see(page, 'There is no usable input.');
  await inspect(page, 'run-failed');

  await portal.open('/', viewer);
  await see(viewer, /The run for .* failed/);
  expect(await viewer.getByRole('main').getByRole('button').count()).toBe(0);
  await inspect(viewer, 'today-failed');
});

test('an unknown table is mapped, and its ambiguous dates are settled', async () => {
  const { page } = portal;
  await portal.open('/sources');
  await press(page, 'Map its columns in hours.csv');
  const choices = { Date: 'When', Person: 'Who', Duration: 'Spent', 'Durations are in': 'Minutes' };
  for (const [field, label] of Object.entries(choices))
    await page.getByLabel(field, { exact: true }).selectOption({ label });
  await inspect(page, 'mapping-form');
  await press(page, 'Save mapping');
  await see(page, 'is ambiguous');
  await inspect(page, 'sources-ambiguous');
  await press(page, /^Day first/);
  await see(page, '2 records');

  await press(page, 'Run the analysis');
  await follow(page, 'Go to Today');
  await see(page, 'Cannot say');
  await inspect(page, 'today-little-data');
  await follow(page, 'no value');
  await see(page, 'Why there is no value');
  await press(page, 'Close');
  await follow(page, 'Open Sources');
});

test('an alias, the direct-labor accounts and the settings are kept', async () => {
  const { page } = portal;
  await upload(page, changedFiles(AGENCY, { 'people.csv': (text) => text.replace('Priya Tanabe', 'P. Tanabe') }));
  await follow(page, 'Review names');
  await inspect(page, 'names-unmatched');
  await page.getByLabel('Priya Tanabe is the same as').selectOption('P. Tanabe');
  await press(page, 'Confirm');
  await see(page, 'Priya Tanabe is read as the person P. Tanabe');

  await follow(page, 'Direct labor');
  const account = page.getByRole('checkbox').last();
  await account.check();
  await press(page, 'Save accounts');
  await see(page, 'chosen by hand');
  await page.reload();
  expect(await account.isChecked()).toBe(true);

  await follow(page, 'Settings');
  await page.getByLabel('Time zone').selectOption('Asia/Tokyo');
  await press(page, 'Add an exchange rate');
  await page.getByLabel('Other currency').fill('eur');
  await page.getByLabel('One unit of it is worth').fill('1.08');
  await press(page, 'Save settings');
  await see(page, 'Saved.');
  await follow(page, 'Audit');
  await see(page, 'Time zone: from UTC to Asia/Tokyo');
  await see(page, 'EUR: 1.08');
});

test('a bad rule is refused with its reason and loses nothing; a schedule is changed; another employee is hired', async () => {
  const { page } = portal;
  await portal.open('/employees/ops-analyst/rules');
  await press(page, 'Add a rule');
  const fields = { Title: 'Low cash', Test: 'cahs < 50000', Message: 'Cash is {cash}.', 'Next step': 'Call the bank.' };
  for (const [field, text] of Object.entries(fields)) await page.getByLabel(field, { exact: true }).fill(text);
  await press(page, 'Review the change');
  expect(await page.getByRole('alert').innerText()).toContain('cahs');
  await inspect(page, 'rule-form');
  portal.expectRefusal(400);
  await page.getByLabel('Test', { exact: true }).fill('cash < 50000');
  await press(page, 'Review the change');
  await press(page, 'Save as version 2');
  await see(page, 'When Cash is below 50000.');

  await follow(page, 'Overview');
  await press(page, 'Edit the schedule');
  await page.getByLabel('Time').fill('08:30');
  await press(page, 'Review the change');
  await press(page, 'Save as version 3');
  await see(page, /Every weekday at 8:30\sAM, Asia\/Tokyo/);

  await follow(page, 'Hire');
  await page.getByRole('radio', { name: /^Project Manager/ }).check();
  await press(page, 'Hire Project Manager');
  await see(page, 'AI employee in');
  await follow(page, 'Today');
  await page.getByLabel('Employee', { exact: true }).selectOption({ label: 'Project Manager' });
  await see(page, 'Project Manager has no results yet');
  await press(page, 'Run now');
  await page.getByLabel('As of').fill(AGENCY_DATE);
  await press(page, 'Run the analysis');
  await follow(page, 'Go to Today');
  await see(page, 'December 15, 2026 · Project Manager');
  await inspect(page, 'second-employee-today');
  await follow(page, 'Scorecard');
  await see(page, 'rated KPIs on target');
  await inspect(page, 'second-employee-scorecard');
});

test('a role is changed, a password is reset, and a person is removed', async () => {
  const { page } = portal;
  await follow(page, 'People');
  await press(page, 'Change role of Lin Okafor');
  await page.getByRole('radio', { name: /^Team owner/ }).check();
  await inspect(page, 'role-form');
  await press(page, 'Save role');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await inspect(page, 'people-two');
  await press(page, 'Reset password of Lin Okafor');
  await press(page, 'Create reset link');
  await viewer.goto(await page.getByLabel('One-time link').inputValue());
  await inspect(viewer, 'reset');
  await viewer.getByLabel('New password').fill(`${PASSWORD} again`);
  await press(viewer, 'Set password');
  await follow(viewer, 'Audit');
  await viewer.close();

  await press(page, 'Close');
  await press(page, 'Remove Lin Okafor');
  await press(page, 'Remove');
  await page.getByText('lin@example.com').waitFor({ state: 'detached' });
});

test('a token is shown once, and the audit log is filtered and exported', async () => {
  const { page } = portal;
  await follow(page, 'Ada Moreno');
  await press(page, 'New token');
  await page.getByLabel('What is it for?').fill('Weekly script');
  await press(page, 'Create token');
  const secret = await page.getByRole('textbox', { name: 'API token' }).inputValue();
  expect((await fetch(`${portal.url}/api/v1/me`, { headers: { Authorization: `Bearer ${secret}` } })).status).toBe(200);
  await press(page, 'Close');
  expect(await page.content()).not.toContain(secret);

  await follow(page, 'Audit');
  await inspect(page, 'audit-full');
  await page.getByLabel('What', { exact: true }).selectOption('role.changed');
  await see(page, 'Role: from viewer to team owner');
  const download = page.waitForEvent('download');
  await follow(page, 'Export CSV');
  const lines = readFileSync(await (await download).path(), 'utf8')
    .trim()
    .split('\n');
  expect(lines.slice(1)).toEqual([expect.stringContaining('role.changed')]);
});

test('on a phone the menu opens, and a chosen theme outlasts a reload', async () => {
  const { page } = portal;
  await page.setViewportSize(PHONE);
  await press(page, 'Menu');
  await press(page, /^Theme: system/);
  await press(page, /^Theme: light/);
  await follow(page, 'Runs');
  await page.reload();
  await see(page, 'Completed');
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(15, 16, 18)');
});
