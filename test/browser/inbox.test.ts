import { afterAll, beforeAll, expect, test } from 'vitest';
import { sweepScheduleId } from '../../api/orchestration/schedules.js';
import { startMailbox } from '../support/mailbox.js';
import { until } from '../support/until.js';
import { createFirstAccount, DESKTOP, PASSWORD, PHONE } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();
let mailbox: Awaited<ReturnType<typeof startMailbox>>;

const openTitle = (page = portal.page) => page.getByRole('article').getByRole('heading', { level: 2 }).innerText();
const queue = () => portal.page.getByRole('list', { name: 'Waiting for you' }).getByRole('link');

/** Loads the inbox until it has such an item, and opens it. */
async function openItem(text: string) {
  const item = queue().filter({ hasText: text });
  await until(() => portal.open('/inbox').then(() => item.count()));
  await item.first().click();
}

beforeAll(async () => {
  mailbox = await startMailbox();
  Object.assign(portal.deployment.env, mailbox.env, { CADRE_ORG: 'demo' });
  const server = await portal.serve('start');
  await createFirstAccount(portal.page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
}, 180_000);
afterAll(() => mailbox?.close());

test('a reminder is edited by keyboard, warned of a false figure, corrected, approved, and arrives', async () => {
  const { page } = portal;
  const { keyboard } = page;
  await follow(page, 'Review in the inbox');
  await see(page, /ar-aging-detail\.csv, line \d+/);
  await inspect(page, 'inbox');
  const title = await openTitle();

  await keyboard.press('e');
  await keyboard.press('Control+End');
  await keyboard.type('\n\nJust ask for a statement. You owe $987,654.00');
  await see(page, 'The edit says what the evidence does not');
  await keyboard.press('Escape');
  await keyboard.press('j');
  await until(async () => (await openTitle()) !== title);
  await keyboard.press('k');
  await see(page, 'The edit says what the evidence does not');
  await inspect(page, 'inbox-editing');
  await keyboard.press('a');
  expect(await page.getByRole('dialog').innerText()).toContain('987,654');
  await keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await keyboard.press('e');
  await keyboard.press('Control+End');
  for (const _ of ' You owe $987,654.00') await keyboard.press('Backspace');
  await see(page, '27 characters changed. No warnings.');
  expect(mailbox.attempts()).toBe(0);
  await keyboard.press('Control+Enter');
  await see(page, `Approved: ${title}`);
  const mail = await until(() => mailbox.messages[0]);
  expect(mail.text).toContain('Just ask for a statement.');
  expect(mail.text).not.toContain('987');

  await follow(page, 'See the receipt');
  await see(page, 'Ada Moreno changed 27 characters');
  expect(await page.locator('ins').innerText()).toContain('Just ask for a statement.');
  await page.getByText("The provider's message id").waitFor();
  await see(page, 'Just before sending: needs approval, and has it');
  await inspect(page, 'receipt');
  await page.getByText("The provider's message id").click();
  await see(page, mail.messageId as string);
});

test('a key that is held down approves one reminder, whose failed and unknown sends come back', async () => {
  const { page } = portal;
  mailbox.script({ code: 550, text: 'No such mailbox' }, { code: 550, text: 'Still none' }, 'reset');
  await portal.open('/inbox');
  const title = await openTitle();
  await page.keyboard.down('a');
  await see(page, `Approved: ${title}`);
  const next = await openTitle();
  await page.keyboard.down('a');
  await page.keyboard.up('a');

  await openItem('Not delivered');
  await see(page, 'No such mailbox');
  await inspect(page, 'inbox-dead-letter');
  await follow(page, 'Read the message and its receipt');
  await see(page, 'This was not sent');
  await press(page, 'Send again');
  await see(page, 'Still none');
  await openItem('Not delivered');
  await press(page, 'Send all failed emails again');
  await see(page, 'Queued 1 message again.');
  await openItem('May not have arrived');
  await inspect(page, 'inbox-unknown-send');
  await page.keyboard.press('i');
  await see(page, 'Marked as arrived');
  expect(await queue().filter({ hasText: next }).count()).toBe(1);
  expect(mailbox.attempts()).toBe(4);
});

test('the timers change through a diff, and a type is graduated and revoked', async () => {
  const { page } = portal;
  await portal.open('/employees/ops-analyst/autonomy');
  await see(page, '1 of 2 approved unedited');
  await inspect(page, 'autonomy');
  await press(page, 'Graduate Write-up');
  await press(page, 'Graduate');
  await see(page, 'Goes ahead, with a notice');
  await press(page, 'Revoke Write-up');
  await see(page, 'Nobody has signed off this type');

  await press(page, 'Edit timers and routes');
  await page.getByLabel('Errors that spend its budget').fill('1');
  await page.getByLabel('Low flags: CEO by email').check();
  await inspect(page, 'autonomy-form');
  await press(page, 'Review the change');
  await see(page, 'Runs from now on');
  expect((await page.locator('del').allInnerTexts()).join()).toMatch(/^Removed\s+errors: 5,Removed\s+low: \[\]$/);
  await press(page, 'Save as version 2');
  await see(page, 'Error budget: 0 of 1 spent');
});

test('a draft that is sent back returns with the note, and a late decision is told the real outcome', async () => {
  const { page } = portal;
  await portal.open('/inbox');
  const title = await openTitle();
  await page.keyboard.press('s');
  await page.getByLabel('Note').fill('Ask for a date.');
  await page.keyboard.press('Enter');
  await see(page, `Sent back: ${title}`);
  await openItem(title);
  await see(page, 'Ask for a date.');

  // A link in a message, followed on another device.
  const other = await portal.visitor();
  await portal.open('/inbox?organization=demo', other);
  await other.getByLabel('Email').fill('ada@example.com');
  await other.getByLabel('Password').fill(PASSWORD);
  await press(other, 'Sign in');
  await other.getByRole('link', { name: title }).click();
  await other.keyboard.press('r');
  await other.getByLabel('Note').fill('They rang today.');
  portal.expectRefusal(401);

  await page.route('**/decision', async (route) => {
    await other.keyboard.press('Enter');
    await see(other, `Rejected: ${title}`);
    await route.continue();
  });
  await page.keyboard.press('e');
  await page.keyboard.type('Hello. ');
  const refused = page.waitForResponse('**/decision');
  await page.keyboard.press('Control+Enter');
  expect((await refused).status()).toBe(409);
  await see(page, 'Rejected by Ada Moreno. They rang today.');
  expect(await page.getByLabel('Message').inputValue()).toContain('Hello. ');
  await inspect(page, 'inbox-too-late');
  portal.expectRefusal(409);
  await Promise.all([page.unrouteAll(), other.close()]);
});

test('a spent error budget is an alert that leads to the employee, who is restored', async () => {
  const { page } = portal;
  const { temporal, taskQueue } = await portal.deployment.open();
  await temporal.schedule.getHandle(sweepScheduleId(taskQueue)).trigger();
  await openItem('has spent its error budget');
  await inspect(page, 'inbox-alert');
  await page.keyboard.press('o');
  await see(page, 'It is in degraded mode');
  await inspect(page, 'autonomy-degraded');
  await press(page, 'Restore');
  await see(page, 'Error budget: 0 of 1 spent');
});

test('a flag is assigned, leaves the inbox while it is snoozed, and is woken', async () => {
  const { page } = portal;
  await follow(page, 'Today');
  await press(page, /^Assign or snooze Old debts/);
  await page.getByLabel('Assigned to').selectOption({ label: 'Ada Moreno' });
  await inspect(page, 'flag-form');
  await press(page, 'Save');
  await see(page, 'Assigned to Ada Moreno');

  await page.setViewportSize(PHONE);
  await openItem('Old debts');
  await see(page, 'It leaves your inbox when it clears');
  expect(await queue().count()).toBe(0);
  await page.setViewportSize(DESKTOP);
  await page.getByRole('article').getByRole('link', { name: /^\$/ }).click();
  await see(page, /ar-aging-detail\.csv/);
  await press(page, 'Close');
  await press(page, 'Snooze or pass on');
  await page.getByLabel('Until it worsens').check();
  await press(page, 'Save');
  await see(page, 'Saved: Old debts');
  expect(await queue().filter({ hasText: 'Old debts' }).count()).toBe(0);

  await follow(page, 'Today');
  await see(page, 'Until it worsens');
  await inspect(page, 'today-snoozed');
  await press(page, /^Wake Old debts/);
  await page.getByRole('button', { name: /^Assign or snooze Old debts/ }).waitFor();
});

test('a brief that had no address says so, and leads to the channels', async () => {
  const { page } = portal;
  await follow(page, 'Activity');
  await inspect(page, 'activity');
  await follow(page, /Ops Analyst brief/);
  await see(page, 'This was not sent');
  expect(await page.getByRole('button', { name: 'Send again' }).count()).toBe(0);
  await inspect(page, 'receipt-not-sent');
  await follow(page, 'Add a recipient');
  await press(page, 'Add an address for CEO');
  await page.getByLabel('Email address').fill('ceo@example.com');
  await press(page, 'Add');
  await see(page, 'ceo@example.com');
  await inspect(page, 'channels-recipients');

  await follow(page, 'Connections');
  await see(page, "The server's environment");
  await press(page, 'Replace Email');
  await page.getByLabel('SMTP server').fill('127.0.0.1');
  await page.getByLabel('Port').fill(new URL(mailbox.setup.url).port);
  await page.getByLabel('Send from').fill('accounts@example.com');
  await inspect(page, 'channels-form');
  await press(page, 'Save');
  await see(page, 'Saved here on');
  await press(page, 'Test Email');
  await page.locator('.notice.good').waitFor();
  await inspect(page, 'channels');

  await follow(page, 'Billing contacts');
  await press(page, /^Edit the contact of Halcyon/);
  await press(page, 'Remove the contact');
  await see(page, 'Owes money, gets no reminder');
  await inspect(page, 'channels-contacts');
  await press(page, /^Confirm billing@halcyon/);
  await page.getByText('Owes money, gets no reminder').waitFor({ state: 'detached' });
  await follow(page, 'Retries');
  await page.getByLabel('Attempts').fill('3');
  await press(page, 'Save');
  await see(page, 'Saved.');
  await inspect(page, 'channels-retries');
});

test('the kill switch asks first, and its banner is on every page until it is lifted', async () => {
  const { page } = portal;
  await press(page, 'Kill switch');
  await press(page, 'Halt everything');
  await see(page, 'The kill switch is on.');
  await portal.open('/inbox');
  await see(page, 'The kill switch is on.');
  await inspect(page, 'halted');
  await press(page, 'Resume');
  await press(page, 'Resume everything');
  await page.getByText('The kill switch is on.').waitFor({ state: 'detached' });
});

test('an employee that is put back in shadow says so on Today, and its training starts from there', async () => {
  const { page } = portal;
  async function turn(step: string, stage: string) {
    await press(page, step);
    await page.getByRole('dialog').getByRole('button', { name: step }).click();
    await see(page, `Stage: ${stage}`);
  }
  await portal.open('/employees/ops-analyst/autonomy');
  await turn('Back to training', 'Training');
  await turn('Back to shadow', 'Shadow');
  await follow(page, 'Today');
  await see(page, 'it delivers nothing');
  await inspect(page, 'today-shadow');
  await follow(page, 'See its autonomy');
  await turn('Start training', 'Training');
});

test("a link opens its own organization, and says so when that is not the reader's", async () => {
  const { page } = portal;
  await follow(page, 'Organizations');
  await press(page, 'New organization');
  await page.getByLabel('Name', { exact: true }).fill('Tidewater');
  await page.getByLabel('Short name').fill('tidewater');
  await press(page, 'Create organization');
  await page.getByRole('button', { name: 'Open Tidewater' }).waitFor();
  await portal.open('/inbox?organization=tidewater');
  await see(page, 'Nothing is waiting for you');
  await inspect(page, 'inbox-empty');
  await portal.open('/actions');
  await see(page, 'Nothing has been proposed yet');
  await portal.open('/inbox?organization=elsewhere');
  await see(page, 'an organization that you are not in');
});
