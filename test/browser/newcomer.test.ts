import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AGENCY, AGENCY_DATE, changedFiles } from '../support/agency.js';
import { createFirstAccount, PASSWORD } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see, upload } from './portal.js';

const portal = portalForFile();
let server: Awaited<ReturnType<typeof portal.serve>>;
let runPath: string;

const MARKUP = '<img src=x onerror=alert(1)>';
const FORMULA = '=1+1';
const LINK = '[a](b) 100%25 #1';

test('a newcomer follows the printed link to the demo', async () => {
  const { page } = portal;
  server = await portal.serve('start');
  const [link] = await server.waitFor(/http\S+\/setup#\S+/);
  await page.goto(link);
  await inspect(page, 'setup');
  await createFirstAccount(page, link);
  await see(page, 'This agency is invented');
  await see(page, 'Do we have enough cash?');
  await inspect(page, 'demo-today');

  await follow(page, 'Sources');
  await see(page, 'The demo takes no files');
  await inspect(page, 'demo-sources');
});

test('a wrong password is explained, and the right one leads to the page that was asked for', async () => {
  const { page } = portal;
  await press(page, 'Sign out');
  await see(page, 'Sign in to Cadre');
  await portal.open('/scorecard');
  await page.getByLabel('Email').fill('ada@example.com');
  await page.getByLabel('Password').fill('not the password');
  await press(page, 'Sign in');
  await page.getByRole('alert').waitFor();
  await inspect(page, 'sign-in');

  await page.getByLabel('Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await see(page, 'rated KPIs on target');
  await page
    .getByRole('img', { name: /^From \$/ })
    .first()
    .waitFor();
  await inspect(page, 'demo-scorecard');
  await page
    .getByRole('row', { name: /^Days sales outstanding/ })
    .getByRole('link')
    .first()
    .click();
  await see(page, 'Every value');
  await inspect(page, 'demo-figure');
  await press(page, 'Close');
  portal.expectRefusal(401);
});

test('they switch to their own data, upload exports and watch the run', async () => {
  const { page } = portal;
  await press(page, 'Use my own data');
  await see(page, 'Drop your exports here');
  await inspect(page, 'sources-empty');
  await upload(page, changedFiles(AGENCY));
  expect(await page.getByRole('list', { name: 'Files' }).getByText('Used', { exact: true }).count()).toBe(8);

  await page.getByLabel('As of').fill(AGENCY_DATE);
  await press(page, 'Run the analysis');
  await see(page, /^The brief$/);
  expect(await page.getByRole('list', { name: 'Steps' }).getByText(/^Done/).count()).toBe(11);
  runPath = new URL(page.url()).pathname;

  await follow(page, 'Go to Today');
  await see(page, '2 areas need action, and 2 to watch');
  await see(page, 'Quillon Portal A has burned 113.7% of its budget.');
});

test('a KPI opens by keyboard down to the lines of its file, and gives the focus back', async () => {
  const { page } = portal;
  const cover = page.getByRole('link', { name: '2.4 months' });
  await cover.press('Enter');
  const drawer = page.getByRole('dialog');
  await see(page, 'Cash × Number of months in the period ÷ Cost of goods sold and expenses');
  await inspect(page, 'figure');

  await drawer.getByRole('table', { name: 'Inputs' }).getByRole('link', { name: '$404,511.54' }).click();
  await see(page, 'Source rows: Bank accounts');
  const rows = drawer.getByRole('table', { name: 'Source rows' }).locator('tbody tr');
  await rows.first().waitFor();
  const lines = readFileSync(join(AGENCY, 'balance-sheet.csv'), 'utf8').split('\n');
  let cents = 0;
  for (const row of await rows.allInnerTexts()) {
    const [, line, amount] = /^balance-sheet\.csv, line (\d+).*\$([\d,.]+)$/s.exec(row) ?? [];
    expect(lines[Number(line) - 1]).toContain(amount);
    cents += Number(amount.replace(/\D/g, ''));
  }
  expect(cents).toBe(40_451_154);

  await page.keyboard.press('Escape');
  await drawer.waitFor({ state: 'detached' });
  expect(await cover.evaluate((link) => link === document.activeElement)).toBe(true);
});

test("an open figure's address can be reloaded, and its rows are paged", async () => {
  const { page } = portal;
  await follow(page, '69.9%');
  await page.reload();
  await see(page, /^Rows 1 to 15 of/);
  await press(page, 'Next');
  await see(page, /^Rows 16 to 30 of/);
  await inspect(page, 'figure-rows');
  await press(page, 'Close');
});

test('a threshold is edited, seen as a diff, saved, and used by the next run', async () => {
  const { page } = portal;
  await portal.open('/employees/ops-analyst/scorecard');
  await press(page, 'Edit thresholds of Cash cover');
  await page.getByLabel('Green lower limit').fill('2.25');
  await inspect(page, 'threshold-form');
  await press(page, 'Review the change');
  expect(await page.getByRole('insertion').innerText()).toMatch(/green: \{ min: 2\.25 \}/);
  await inspect(page, 'threshold-diff');
  await press(page, 'Save as version 2');
  await see(page, 'at least 2.25 months');

  await portal.open(runPath);
  await press(page, 'Run again');
  await see(page, 'Revision 2, shown here');
  await see(page, 'Cash cover is 2.4 months, rated green');
});

test('names that look like markup, a formula or a link stay text', async () => {
  const { page } = portal;
  const renamed = Object.entries(changedFiles(AGENCY)).map(([name, text]) => [
    name,
    text
      .replaceAll('Quillon Capital', MARKUP)
      .replaceAll('Marrowgate & Sons', FORMULA)
      .replaceAll('Fernhill Café', LINK),
  ]);
  await portal.open('/sources');
  await upload(page, { ...Object.fromEntries(renamed), [`${MARKUP}.csv`]: 'a,b\n1,2\n' });
  await see(page, `${MARKUP}.csv`);
  await page.getByLabel('As of').fill(AGENCY_DATE);
  await press(page, 'Run the analysis');
  await see(page, 'Revision 3, shown here');
  await see(page, /^The brief$/);

  for (const path of [runPath, '/scorecard', '/']) {
    await portal.open(path);
    for (const name of [MARKUP, FORMULA, LINK]) expect(await page.getByRole('main').innerText()).toContain(name);
  }
  for (const name of [MARKUP, FORMULA, LINK]) {
    await page.locator('#flags li li').filter({ hasText: name }).getByRole('link', { name: /^\$/ }).first().click();
    await page.getByRole('dialog').getByRole('heading', { name }).waitFor();
    await page.getByRole('table', { name: 'Source rows' }).getByRole('cell', { name, exact: true }).first().waitFor();
    await press(page, 'Close');
  }
});

test('every page works with no worker', async () => {
  const { page } = portal;
  await page.goto('about:blank');
  await server.stop();
  server = await portal.serve('api');
  const pages = {
    today: ['/', 'Open flags'],
    scorecard: ['/scorecard', 'Budget burn by project'],
    runs: ['/runs', 'Completed'],
    run: [runPath, /^The brief$/],
    sources: ['/sources', 'Ready to analyze'],
    names: ['/sources/names', 'Confirmed aliases'],
    labor: ['/sources/labor', 'Save accounts'],
    settings: ['/sources/settings', 'Time zone'],
    employee: ['/employees/ops-analyst', 'Every weekday at'],
    kpis: ['/employees/ops-analyst/scorecard', 'Labor efficiency'],
    rules: ['/employees/ops-analyst/rules', 'Cash is running out'],
    versions: ['/employees/ops-analyst/versions', 'min: 2.25'],
    hire: ['/hire', 'Project Manager'],
    people: ['/people', 'ada@example.com'],
    audit: ['/audit', 'Version: from 1 to 2'],
    organizations: ['/organizations', 'You are here'],
    account: ['/account', 'No tokens yet'],
    unknown: ['/nowhere', 'There is no such page'],
  };
  for (const [name, [path, text]] of Object.entries(pages)) {
    await portal.open(path);
    await see(page, text);
    await inspect(page, name);
  }
});

test('a run that is asked for with no worker waits, and the page follows it once one starts', async () => {
  const { page } = portal;
  await portal.open('/runs');
  await press(page, 'Run now');
  await page.getByLabel('As of').fill('2026-12-16');
  await press(page, 'Run the analysis');
  await see(page, 'is waiting for a worker');
  await inspect(page, 'run-waiting');
  portal.deployment.spawn(['worker']);
  await page.getByRole('list', { name: 'Steps' }).getByRole('listitem').last().getByText(/^Done/).waitFor();
});
