import { EventEmitter, once } from 'node:events';
import { beforeAll, expect, test } from 'vitest';
import { until } from '../support/until.js';
import { DESKTOP, PHONE, settled } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';
import { card, carry, column, edgeOf, openTeams, titlesIn } from './teams.js';

const portal = portalForFile();
let teams: Awaited<ReturnType<typeof openTeams>>;
const ids: Record<string, string> = {};

const openBoard = (page = portal.page) => portal.open(`/board/${teams.product.id}`, page);
const expectColumn = (name: string, titles: string[], page = portal.page) =>
  expect.poll(() => titlesIn(page, name), { timeout: 30_000 }).toEqual(titles);
const focusedTitle = () => portal.page.locator(':focus strong').innerText();

async function add(title: string, more: object = {}) {
  ids[title] = (await teams.api('POST /tasks', { teamId: teams.product.id, title, type: 'story', ...more })).id;
}

/** Waits for every move to be answered, and loads the board afresh, so that it shows what the server holds. */
async function reload(page = portal.page) {
  await settled(page);
  await openBoard(page);
}

beforeAll(async () => {
  teams = await openTeams(portal);
}, 180_000);

test('an empty board says what to do, and a task is written by keyboard', async () => {
  const { page } = portal;
  await openBoard();
  await see(page, 'This team has no tasks yet.');
  await inspect(page, 'board-empty');
  await page.keyboard.press('n');
  await page.keyboard.type('Dark mode');
  await page.keyboard.press('Enter');
  await expectColumn('Backlog', ['Dark mode']);
});

test('a card is dragged within a column and to another, and Escape puts it down', async () => {
  const { page } = portal;
  await add('Café menu', { body: 'Print the allergens.' });
  await add('Billing page', { type: 'review' });
  await openBoard();
  await expectColumn('Backlog', ['Billing page', 'Café menu', 'Dark mode']);

  await carry(page, 'Billing page', await edgeOf(card(page, 'Café menu'), 'bottom'));
  await page.mouse.up();
  await expectColumn('Backlog', ['Café menu', 'Billing page', 'Dark mode']);
  await carry(page, 'Dark mode', await edgeOf(column(page, 'In progress'), 'bottom'));
  await page.mouse.up();
  await expectColumn('In progress', ['Dark mode']);
  await carry(page, 'Café menu', await edgeOf(column(page, 'Done'), 'top'));
  await page.keyboard.press('Escape');
  await page.mouse.up();

  await reload();
  await expectColumn('Backlog', ['Café menu', 'Billing page']);
  await expectColumn('In progress', ['Dark mode']);
});

test('on a phone, a finger that rests on a card drags it, and the board scrolls at its edge', async () => {
  const { page } = portal;
  await page.setViewportSize(PHONE);
  const screen = await page.context().newCDPSession(page);
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: { x: number; y: number }[]) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await screen.send('Emulation.setTouchEmulationEnabled', { enabled: true });
  await card(page, 'Dark mode').scrollIntoViewIfNeeded();
  const start = await edgeOf(card(page, 'Dark mode'), 'top');
  await touch('touchStart', start);
  await page.locator('.lifted').waitFor();
  for (const x of [start.x - 40, 24, 20]) await touch('touchMove', { x, y: start.y + 240 });
  await column(page, 'Backlog').locator('.drop-under').waitFor();
  await touch('touchEnd');
  await expectColumn('In progress', []);
  await screen.detach();
  await page.setViewportSize(DESKTOP);
  await reload();
  await expectColumn('Backlog', ['Café menu', 'Billing page', 'Dark mode']);
});

test('the keyboard chooses, moves and opens a card, and quick moves all arrive in order', async () => {
  const { page } = portal;
  const keys = async (...all: string[]) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await keys('ArrowDown', 'j', 'j');
  expect(await focusedTitle()).toBe('Dark mode');
  await keys('Shift+ArrowUp', 'Shift+ArrowUp', 'ArrowDown', 'Shift+ArrowRight', 'Shift+ArrowRight', '4');
  expect(await focusedTitle()).toBe('Café menu');
  await keys('ArrowLeft');
  expect(await focusedTitle()).toBe('Dark mode');
  await settled(page);
  await keys('Enter');
  await page.getByRole('heading', { name: 'Dark mode' }).waitFor();

  await openBoard();
  await expectColumn('Backlog', ['Dark mode', 'Billing page']);
  await expectColumn('In review', ['Café menu']);
});

test('a move that is refused goes back, and one that somebody else made first is not overwritten', async () => {
  const { page } = portal;
  const server = new EventEmitter();
  const answered = once(server, 'answer');
  const busy = { status: 503, json: { status: 503, detail: 'Cadre is starting.' } };
  await page.route('**/api/v1/tasks/*', (route) => answered.then(() => route.fulfill(busy)), { times: 1 });
  await card(page, 'Billing page').press('3');
  await expectColumn('In progress', ['Billing page']);
  server.emit('answer');
  await see(page, 'was not moved, and is back where it was. Cadre is starting.');
  await expectColumn('Backlog', ['Dark mode', 'Billing page']);
  portal.expectRefusal(503);

  const theirs = () => teams.api(`PATCH /tasks/${ids['Billing page']}`, { status: 'in_review' });
  await page.route('**/api/v1/tasks/*', (route) => theirs().then(() => route.continue()), { times: 1 });
  await card(page, 'Billing page').press('5');
  await see(page, 'somebody else had just moved it to In review.');
  await expectColumn('In review', ['Billing page', 'Café menu']);
  await inspect(page, 'board-refused');
  portal.expectRefusal(409);
});

test("without a model an employee's card says so, and it appears by itself", async () => {
  const { page } = portal;
  await press(page, 'Dismiss');
  await add('Offline use', { type: 'spec', assigneeSeatId: teams.piper.seatId });
  await card(column(page, 'Assigned'), 'Offline use').getByText('Waits for a model').waitFor();
  await see(page, 'Piper Vale will start work once a model is connected.');
  await inspect(page, 'board-no-model');
  await card(page, 'Offline use').click();
  await see(page, 'Piper Vale waits for a model');
  await inspect(page, 'task-no-model');
  await follow(page, 'Open Models');
  await see(page, 'No model is connected');
});

test('search and filters narrow the board and stay in the address', async () => {
  const { page } = portal;
  const expectCards = (titles: string[]) =>
    expect.poll(() => page.locator('[data-card] strong').allInnerTexts(), { timeout: 30_000 }).toEqual(titles);
  await follow(page, 'Board');
  await card(page, 'Dark mode').waitFor();
  await page.keyboard.press('/');
  await page.keyboard.type('cafe allerg');
  await expectCards(['Café menu']);
  await page.reload();
  await expectCards(['Café menu']);
  await page.getByRole('searchbox').fill('#1');
  await expectCards(['Dark mode']);
  await page.getByLabel('Only this type').selectOption('Review');
  await see(page, 'No task matches.');
  await page.getByRole('searchbox').clear();
  await expectCards(['Billing page']);
  await press(page, 'Clear the filters');
  await page.getByLabel('Only this assignee').selectOption('Piper Vale (AI)');
  await expectCards(['Offline use']);
});

test('handoffs on a triaged link are accepted in the tray and declined in the inbox', async () => {
  const { page } = portal;
  await teams.api(`PATCH /team-links/${teams.link.id}`, { intake: 'triage' });
  await openBoard();
  await card(page, 'Café menu').press('5');
  await card(page, 'Dark mode').press('5');
  await settled(page);
  await page.getByLabel('Team', { exact: true }).selectOption('QA');
  await press(page, 'Intake 2');
  const waiting = page.getByRole('list', { name: 'Handoffs' }).getByRole('listitem');
  await waiting.first().waitFor();
  await inspect(page, 'board-intake');
  await waiting.filter({ hasText: 'Dark mode' }).getByRole('button', { name: 'Accept' }).click();
  await card(page, 'Dark mode').getByText('from Product').waitFor();

  await portal.open('/inbox');
  await see(page, 'Print the allergens.');
  await inspect(page, 'inbox-handoff');
  await page.keyboard.press('r');
  await page.getByLabel('Note').fill('There is no build to test.');
  await page.keyboard.press('Enter');
  await see(page, 'Declined: #2 Café menu.');
  await portal.open(`/tasks/${ids['Café menu']}`);
  await see(page, 'There is no build to test.');
});

test('handoffs past the hourly limit raise an alert, which leads to the tray', async () => {
  const { page } = portal;
  await teams.api(`PATCH /team-links/${teams.link.id}`, { intake: 'auto', perHour: 1 });
  await add('Print view', { status: 'in_review' });
  await teams.api(`PATCH /tasks/${ids['Print view']}`, { status: 'done' });
  const toTray = page.getByRole('link', { name: 'Open the intake' });
  await until(() => portal.open('/inbox?only=alerts').then(() => toTray.count()));
  await toTray.click();
  await see(page, 'Cadre stopped this handoff');
  await inspect(page, 'board-stopped');
});

test('a viewer reads the board and its tasks, and can change nothing', async () => {
  const { page } = await teams.join(await portal.visitor(), 'Vera Lind', 'viewer');
  await portal.open('/board', page);
  await card(page, 'Billing page').press('1');
  await settled(page);
  await expectColumn('In review', ['Billing page'], page);
  expect(await page.getByRole('button', { name: 'New task' }).count()).toBe(0);
  await card(page, 'Dark mode').click();
  await see(page, 'Handed off to');
  await settled(page);
  expect(await page.getByRole('main').locator('button, select, textarea').count()).toBe(0);
  await inspect(page, 'task-viewer');
});

test('a long column shows more, and then lists the rest', async () => {
  const { page } = portal;
  const { db } = await portal.deployment.open();
  const { organizationId, id: teamId } = await db.team.findUniqueOrThrow({ where: { id: teams.product.id } });
  const shared = { organizationId, teamId, type: 'story', status: 'backlog' } as const;
  const chore = (n: number) => ({ ...shared, number: 1000 + n, title: `Chore ${n}`, position: -n });
  await db.task.createMany({ data: Array.from({ length: 501 }, (_, index) => chore(index + 1)) });
  await openBoard();
  const cards = column(page, 'Backlog').locator('[data-card]');
  for (const shown of [30, 60, 120]) {
    await expect.poll(() => cards.count(), { timeout: 30_000 }).toBe(shown);
    await press(page, 'Show more');
  }
  await press(page, 'List all 500+');
  const list = page.getByRole('dialog');
  for (const last of [302, 102]) {
    await list.getByText(`Chore ${last}`).waitFor();
    await list.getByRole('button', { name: 'Show more' }).click();
  }
  await page
    .getByRole('dialog')
    .getByRole('link', { name: /Chore 1$/ })
    .click();
  await page.getByRole('heading', { name: 'Chore 1', exact: true }).waitFor();
});
