import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { settled } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';
import { card, column, openTeams } from './teams.js';

const portal = portalForFile();
let teams: Awaited<ReturnType<typeof openTeams>>;
let noor: Awaited<ReturnType<typeof teams.join>>;

const add = (title: string, more: object = {}) =>
  teams.api('POST /tasks', { teamId: teams.product.id, title, type: 'story', ...more });

async function edit(page: Page, id: string, label: string, text: string) {
  await portal.open(`/tasks/${id}`, page);
  await press(page, 'Edit');
  await page.getByLabel(label).fill(text);
}

async function save(page: Page) {
  await press(page, 'Save');
  await page.getByRole('form', { name: 'Edit the task' }).waitFor({ state: 'detached' });
}

/** Saves on the page, with the other person's save let in just ahead, where no poll can have seen it. */
async function saveSecond(page: Page, first: Page, id: string) {
  const address = `**/api/v1/tasks/${id}`;
  await page.route(address, async (route) => {
    if (route.request().method() === 'PATCH' && (await first.getByLabel('Title').count())) await save(first);
    await route.continue();
  });
  const refused = page.waitForResponse((reply) => reply.status() === 409);
  await press(page, 'Save');
  await refused;
}

beforeAll(async () => {
  teams = await openTeams(portal);
  noor = await teams.join(await portal.visitor(), 'Noor Haddad', 'member');
  await teams.api(`POST /teams/${teams.product.id}/seats`, { role: 'Engineer', userId: noor.id });
}, 180_000);

test('Markdown is shown, and nothing in it runs or loads', async () => {
  const { page } = portal;
  const body = [
    '# Goal\nFirst line\nsecond line, ~~not this~~',
    '- [x] Agree on it\n- [ ] Build it',
    '| Case | Result |\n|---|---|\n| Empty | A header |',
    '```\nexport --all\n```',
    '[The guide](https://example.com/guide) and https://example.com/faq and [this](javascript:alert(1))',
    '![A chart](/chart.png) <img src="/x.png" onerror="alert(1)"> <script>alert(1)</script>',
  ].join('\n\n');
  await portal.open(`/tasks/${(await add('Notes', { body })).id}`);
  const text = page.locator('.task-text');
  expect(await text.getByRole('heading').innerText()).toBe('Goal');
  expect(await text.getByRole('img', { name: 'Done', exact: true }).count()).toBe(1);
  expect(await text.getByRole('cell').allInnerTexts()).toEqual(['Empty', 'A header']);
  expect(await text.locator('pre').innerText()).toBe('export --all');
  expect(await text.getByRole('link').allInnerTexts()).toEqual(['The guide', 'https://example.com/faq']);
  await see(page, 'The guide (example.com)');
  await see(page, '<script>alert(1)</script>');
  await inspect(page, 'task-markdown');
});

test("one person's title and another's description are both kept", async () => {
  const { page } = portal;
  const { id } = await add('Export', { body: 'Soon.' });
  await edit(page, id, 'Description', 'By Friday.');
  await edit(noor.page, id, 'Title', 'Export as CSV');
  await saveSecond(page, noor.page, id);
  await page.locator('.task-text .prose').getByText('By Friday.').waitFor();
  expect(await teams.api(`GET /tasks/${id}`)).toMatchObject({ title: 'Export as CSV', body: 'By Friday.' });
  portal.expectRefusal(409);
});

test('the second of two editors keeps their text, sees what changed, and can have both', async () => {
  const { page } = portal;
  const { id } = await add('Import', { body: 'Read CSV.\n\nSkip blank rows.\n\nReport errors.' });
  const mine = 'Read CSV and XLSX.\n\nSkip blank rows.\n\nReport errors.';
  await edit(page, id, 'Description', mine);
  await edit(noor.page, id, 'Description', 'Read CSV.\n\nSkip blank rows.\n\nReport errors by line.');
  await saveSecond(page, noor.page, id);
  await see(page, 'Somebody else changed this while you were editing');
  expect(await page.getByLabel('Description').inputValue()).toBe(mine);
  expect((await page.locator('ins').allInnerTexts()).join('')).toContain('by line.');
  expect(await page.getByRole('button', { name: 'Save' }).isDisabled()).toBe(true);
  await inspect(page, 'task-two-editors');
  await press(page, 'Add their change to mine');
  await save(page);
  expect((await teams.api(`GET /tasks/${id}`)).body).toBe(
    'Read CSV and XLSX.\n\nSkip blank rows.\n\nReport errors by line.',
  );
  portal.expectRefusal(409);
});

test('a poll brings what others did, and leaves what is being typed', async () => {
  const { page } = portal;
  const { id } = await add('Search', { body: 'By name.' });
  await edit(page, id, 'Description', 'By name and by date.');
  await page.getByLabel('Add a comment').fill('Half a thought');
  await noor.api(`PATCH /tasks/${id}`, { body: 'By number.' });
  await see(page, 'Somebody else changed this while you were editing');
  expect(await page.getByLabel('Add a comment').inputValue()).toBe('Half a thought');
  expect(await page.getByRole('button', { name: 'Add their change to mine' }).count()).toBe(0);
  await press(page, 'Go on with mine');
  await save(page);
  expect((await teams.api(`GET /tasks/${id}`)).body).toBe('By name and by date.');
});

test('a mention, a question and a task reach the inbox of the person, who narrows it and clears each', async () => {
  const { page } = portal;
  const { id, number } = await add('Release notes', { body: 'List what changed.' });
  await portal.open(`/tasks/${id}`);
  await page.getByLabel('Assignee').selectOption('Noor Haddad');
  await page.getByRole('img', { name: 'Noor Haddad' }).waitFor();
  const comment = page.getByLabel('Add a comment');
  await comment.pressSequentially('Over to you, @had');
  await page.getByRole('listbox').getByRole('option', { name: 'Noor Haddad' }).waitFor();
  await inspect(page, 'task-mentioning');
  await page.keyboard.press('Enter');
  await page.keyboard.type('and thanks');
  await page.keyboard.press('Control+Enter');
  await page.getByRole('list', { name: 'Comments' }).getByText('Over to you, @Noor Haddad and thanks').waitFor();
  await comment.fill('Is Friday too soon?');
  await page.getByLabel('Needs an answer from').selectOption('Needs an answer from Noor Haddad');
  await press(page, 'Ask');
  await see(page, 'Waits for an answer');

  const hers = noor.page;
  await portal.open('/inbox', hers);
  await follow(hers, 'Mentions 1');
  await see(hers, 'Over to you');
  await hers.getByRole('button', { name: 'Mark as seen' }).waitFor();
  expect(await hers.getByRole('list', { name: 'Waiting for you' }).getByRole('link').count()).toBe(1);
  await inspect(hers, 'inbox-mention');
  await hers.keyboard.press('x');
  await see(hers, 'Nothing of this kind is waiting');
  await follow(hers, 'Input needed 1');
  await hers.getByLabel('Your answer').fill('Friday is fine.');
  await press(hers, 'Answer');
  await see(hers, `Answered: #${number}`);
  await follow(hers, 'All 1');
  await see(hers, 'The latest comments');
  await inspect(hers, 'inbox-task');
  await hers.keyboard.press('v');
  await see(hers, `In review: #${number}`);

  await portal.open(`/tasks/${id}`);
  await see(page, 'Friday is fine.');
  await page.getByLabel('Status').selectOption('In progress');
  await settled(page);
  await portal.open('/inbox', hers);
  await see(hers, 'Somebody has returned this to you');
  await hers.keyboard.press('d');
  await see(hers, `Done: #${number}`);
  expect((await teams.api(`GET /tasks/${id}`)).status).toBe('done');
});

test('a task gains a child and a parent, and is deleted', async () => {
  const { page } = portal;
  const { id } = await add('Reports');
  await add('Analytics');
  await portal.open(`/tasks/${id}`);
  await press(page, 'Add a child task');
  await page.getByLabel('Title').fill('Monthly totals');
  await press(page, 'Create task');
  await see(page, '0 of 1 done');
  await press(page, 'Change the parent');
  await page.getByLabel('Find a task').fill('analy');
  await page.getByRole('button', { name: /Monthly totals/ }).waitFor({ state: 'detached' });
  await press(page, /Analytics$/);
  await page.getByRole('link', { name: /Analytics$/ }).waitFor();

  await press(page, 'Delete');
  await press(page, 'Delete it');
  await card(column(page, 'Backlog'), 'Monthly totals').waitFor();
  expect(await card(page, 'Reports').count()).toBe(0);
  await portal.open(`/tasks/${id}`);
  await see(page, 'This task is not here');
  portal.expectRefusal(404);
});
