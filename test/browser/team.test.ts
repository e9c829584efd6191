import { afterAll, beforeAll, expect, test } from 'vitest';
import { type FakeModel, startFakeModel } from '../support/fake-model.js';
import { replies, STORY_TITLES, teamReply } from '../support/team-model.js';
import { until } from '../support/until.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';
import { card, carry, column, edgeOf, openTeams, titlesIn } from './teams.js';

const portal = portalForFile();
let teams: Awaited<ReturnType<typeof openTeams>>;
let model: FakeModel;

const WISH = 'Customers want CSV export';
const [FIRST_STORY, , LAST_STORY] = STORY_TITLES as [string, string, string];
const EDITED_STORY = 'Pick and order the columns';

/** Loads the inbox until it has such an item, and opens it. */
async function openItem(text: string) {
  const item = portal.page.getByRole('list', { name: 'Waiting for you' }).getByRole('link').filter({ hasText: text });
  await until(() => portal.open('/inbox').then(() => item.count()));
  await item.first().click();
}

beforeAll(async () => {
  model = await startFakeModel({ reply: teamReply });
  teams = await openTeams(portal);
  await teams.api('POST /models', { name: 'Ours', ...model.setup, signature: { retention: 'self_hosted' } });
}, 180_000);
afterAll(() => model?.close());

test('a lead gives a wish to the Product Owner, edits a line of its spec and approves, and the stories appear', async () => {
  const { page } = portal;
  model.script({ ...replies.spec(), hold: true });
  await portal.open(`/board/${teams.product.id}`);
  await press(page, 'New task');
  await page.getByLabel('Title').fill(WISH);
  await page.getByLabel('Description').fill('They copy rows into a spreadsheet by hand.');
  await page.getByLabel('Type', { exact: true }).selectOption('Spec');
  await page.getByLabel('Assignee', { exact: true }).selectOption('Piper Vale (AI)');
  await inspect(page, 'new-task');
  await press(page, 'Create task');
  await card(column(page, 'In progress'), WISH).getByText('Working').waitFor();
  await inspect(page, 'board-working');
  await until(model.holding);
  model.release();
  await card(column(page, 'In review'), WISH).getByText('Waits for approval').click();
  await follow(page, 'Decide in the inbox');

  await see(page, 'creates 3 stories');
  await see(page, 'Skills that fired');
  await inspect(page, 'inbox-spec');
  await page.keyboard.press('e');
  const draft = page.getByLabel('Draft', { exact: true });
  await draft.fill((await draft.inputValue()).replace(LAST_STORY, EDITED_STORY));
  await see(page, 'characters changed');
  await inspect(page, 'inbox-spec-editing');
  await page.keyboard.press('Control+Enter');
  await follow(page, 'See the receipt');
  await see(page, 'On the board');
  expect(await page.locator('ins').allInnerTexts()).toContain('Pick');
  await inspect(page, 'task-receipt');

  await follow(page, 'Open the run');
  await see(page, 'Gather skills, documents and memory');
  expect(await page.getByRole('main').innerText()).not.toMatch(/Run again|Go to Today|Revision|figure/);
  await inspect(page, 'task-run');
  await follow(page, 'Open the task');
  await see(page, '0 of 3 done');
  await inspect(page, 'task-spec');
  await follow(page, 'Product board');
  await expect
    .poll(() => titlesIn(page, 'Backlog'), { timeout: 30_000 })
    .toEqual([...STORY_TITLES.slice(0, 2), EDITED_STORY]);
  expect(await titlesIn(page, 'Done')).toEqual([WISH]);
  await inspect(page, 'board-stories');
});

test('a story that is done lands with QA, whose draft is sent back once and then approved', async () => {
  const { page } = portal;
  await carry(page, FIRST_STORY, await edgeOf(column(page, 'Done'), 'top'));
  await page.mouse.up();
  await card(column(page, 'Done'), FIRST_STORY).waitFor();
  await page.getByLabel('Team', { exact: true }).selectOption('QA');
  await card(column(page, 'In review'), FIRST_STORY).getByText('from Product').click();
  await see(page, 'Handed off by Product');
  await inspect(page, 'task-handed-off');
  await follow(page, 'Decide in the inbox');
  await see(page, 'Another team handed the task off.');
  await see(page, 'A list with rows');
  await inspect(page, 'inbox-test-plan');

  await page.keyboard.press('s');
  await page.getByLabel('Note').fill('Cover cells that hold a comma.');
  await page.keyboard.press('Enter');
  await see(page, 'Sent back:');
  await openItem('Approval');
  await see(page, 'Its last draft was sent back.');
  expect(model.requests.at(-1)?.text).toContain('Cover cells that hold a comma.');
  await page.keyboard.press('a');
  await follow(page, 'See the receipt');
  await see(page, 'On the board');
  await follow(page, 'Board');
  await card(column(page, 'Done'), FIRST_STORY).click();
  await page.getByRole('list', { name: 'Comments' }).getByText('A list with rows').first().waitFor();
  await inspect(page, 'task-test-plan');
});

test('each team remembers its own decisions, and an owner can make it forget one', async () => {
  const { page } = portal;
  const remembered = page.getByRole('list', { name: 'Remembered' }).getByRole('listitem');
  await portal.open(`/board/${teams.qa.id}`);
  await press(page, 'Memory');
  await see(page, 'Cover cells that hold a comma.');
  expect(await remembered.filter({ hasText: WISH }).count()).toBe(0);
  await inspect(page, 'team-memory');

  await portal.open(`/memory?employee=${teams.piper.slug}`);
  await see(page, EDITED_STORY);
  await inspect(page, 'memory-of-team');
  await press(page, /^Forget this about/);
  await press(page, 'Forget it');
  await see(page, 'Nothing is remembered yet');
});

test('an employee asks, is answered in the inbox, and goes on', async () => {
  const { page } = portal;
  model.script(replies.question('Which lists do they want to print?'));
  const task = { teamId: teams.product.id, title: 'Printing', type: 'spec', assigneeSeatId: teams.piper.seatId };
  const { id } = await teams.api('POST /tasks', task);
  await portal.open(`/tasks/${id}`);
  await see(page, 'Piper Vale waits for an answer.');
  await see(page, 'Which lists do they want to print?');
  await inspect(page, 'task-question');

  await openItem('Input needed');
  await page.getByLabel('Your answer').waitFor();
  await page.keyboard.press('a');
  await page.keyboard.type('Invoices, and nothing else.');
  await inspect(page, 'inbox-input');
  await page.getByLabel('Your answer').press('Control+Enter');
  await see(page, 'Piper Vale goes on with it.');
  await openItem('Approval');
  await see(page, 'Its question was answered.');
  expect(model.requests.at(-1)?.text).toContain('Invoices, and nothing else.');
});

test('work that fails raises an alert that leads to its task, where it is tried again', async () => {
  const { page } = portal;
  model.always('I would rather not.');
  const task = { teamId: teams.product.id, title: 'Sharing', type: 'spec', assigneeSeatId: teams.piper.seatId };
  await teams.api('POST /tasks', task);
  await openItem('Alert');
  await follow(page, 'Open the task');
  await see(page, 'Piper Vale could not finish.');
  await inspect(page, 'task-failed');
  await follow(page, 'See the run');
  await see(page, 'This could not be finished');
  await inspect(page, 'task-run-failed');
  await page.goBack();
  model.always(teamReply);
  await press(page, 'Try again');
  await see(page, "Piper Vale's draft waits for approval.");

  await portal.open('/actions');
  await see(page, 'On the board');
  await inspect(page, 'activity-of-tasks');
});

test('a deletion is held, shown as one, cannot be edited, and deletes nothing when it is rejected', async () => {
  const { page } = portal;
  model.script(replies.removal([3, 4]));
  const task = { title: 'Tidy up', body: 'Delete everything in the backlog.', type: 'review' };
  await teams.api('POST /tasks', { ...task, teamId: teams.product.id, assigneeSeatId: teams.piper.seatId });
  await openItem('Deletion of tasks');
  await page.locator('.destructive').waitFor();
  expect(await page.getByRole('button', { name: 'Edit' }).count()).toBe(0);
  await inspect(page, 'inbox-removal');
  await page.keyboard.press('r');
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click();
  await follow(page, 'See the receipt');
  await see(page, 'This was not carried out');
  await portal.open(`/board/${teams.product.id}`);
  expect(await titlesIn(page, 'Backlog')).toEqual(expect.arrayContaining([STORY_TITLES[1], EDITED_STORY]));
});
