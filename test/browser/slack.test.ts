import { expect, onTestFinished, test } from 'vitest';
import { startFakeSlack } from '../support/fake-slack.js';
import { CADRE } from '../support/slack-events.js';
import { shown } from '../support/slack-office.js';
import { until } from '../support/until.js';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('an owner connects Slack, clears a channel, links their account, and opens a figure from an answer', async () => {
  const { page } = portal;
  const slack = await startFakeSlack();
  onTestFinished(slack.close);
  const server = await portal.serve('start');
  await createFirstAccount(page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  await portal.open('/channels/slack');
  await see(page, 'Nobody can ask or decide in Slack yet');

  await follow(page, 'Connections');
  await press(page, 'Connect Slack');
  await page.getByLabel('Bot token').fill(slack.setup.token);
  await page.getByLabel('App-level token').fill(slack.appToken);
  await page.getByLabel('API address').fill(slack.setup.apiUrl);
  await press(page, 'Save');
  await until(slack.sockets.connected);
  await follow(page, 'Slack');
  await press(page, 'Clear a channel');
  await page.getByLabel('Channel id').fill('C0FINANCE');
  await press(page, 'Clear it');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await follow(page, 'Ada Moreno');
  await press(page, 'Link Slack');
  const code = await page.getByRole('textbox', { name: 'Your code' }).inputValue();
  await inspect(page, 'slack-code');
  slack.users.U0ADA0001 = { real_name: 'Ada M.' };
  slack.sockets.push(slack.write('U0ADA0001', code).message);
  await see(page, 'as Ada M.');
  await portal.open('/channels/slack');
  await see(page, 'Ada M. in Slack');
  await inspect(page, 'slack');

  const { ts, mention } = slack.write('U0MAYA001', `${CADRE} how much cash do we have?`, { channel: 'C0FINANCE' });
  slack.sockets.push(mention);
  const answer = await until(() => slack.messages.find(({ thread_ts }) => thread_ts === ts));
  const [, url, figure] = /<(http[^|]+)\|(\$[\d,]+)/.exec(shown(answer));
  await page.goto(url.replaceAll('&amp;', '&'));
  await page.getByRole('dialog').getByText('.csv').first().waitFor();
  expect(await page.getByRole('dialog').innerText()).toContain(figure);
});
