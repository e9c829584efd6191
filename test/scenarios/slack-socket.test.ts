import { expect, onTestFinished, test } from 'vitest';
import { listenToSlack } from '../../api/slack/listener.js';
import { startFakeSlack } from '../support/fake-slack.js';
import { billingOf } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { CADRE } from '../support/slack-events.js';
import { CLEARED, hearSlack } from '../support/slack-office.js';
import { until } from '../support/until.js';

const { served, open } = officesForFile();
const OWED = `${CADRE} what does Fernhill owe?`;
const answer = { text: expect.stringContaining('$1,200') };

/** As one more API process does. */
function listen() {
  onTestFinished(listenToSlack({ ...served, baseUrl: () => served.api.url, ready: () => true }));
}

test('two processes in Socket Mode give one answer and one decision, and outlast what befalls their sockets', async () => {
  listen();
  listen();
  const office = await hearSlack(await open(), served.api.url, 'socket');
  const { slack } = office;
  const { sockets } = slack;
  await office.link('U0OWNER01');
  await office.run();
  await until(() => sockets.connected() === 2);

  const { ts, mention, message } = slack.write('U0MAYA001', OWED, { channel: CLEARED });
  await Promise.all([office.deliver(message), ...[0, 1, 2, 3].map((retry) => office.deliver(mention, retry))]);
  await office.deliver(slack.envelope({ ...message.event, ts: '1798200000.000100', bot_id: 'B0OTHER01' }));
  await office.settled();
  expect([office.thread(ts), (await office.questions()).length]).toMatchObject([[answer], 1]);

  sockets.broadcast(null);
  sockets.refresh();
  await until(() => sockets.opened() === 4 && sockets.connected() === 2);
  slack.script('apps.connections.open', 'reset', { status: 500 }, { error: 'internal_error' });
  sockets.drop();
  await until(() => sockets.opened() === 6 && sockets.connected() === 2);

  await office.deliver(slack.press('U0OWNER01', await office.showing('U0OWNER01', billingOf('Fernhill')), 'Approve'));
  await office.showing('U0OWNER01', 'Approved by');
  await until(() => office.mailTo(billingOf('Fernhill')).length === 1);

  // What cannot be recorded is not acknowledged. The envelopes after it, one for each socket, are.
  await served.db.$executeRaw`ALTER TABLE "SlackEvent" ADD CONSTRAINT broken CHECK (member <> 'U0UNLUCKY')`;
  const lost = slack.write('U0UNLUCKY', OWED, { channel: CLEARED });
  const acknowledged = sockets.push(lost.mention);
  await office.hear('U0MAYA001', OWED, { channel: CLEARED });
  expect(acknowledged()).toBe(false);
  await served.db.$executeRaw`ALTER TABLE "SlackEvent" DROP CONSTRAINT broken`;
  await office.deliver(lost.mention, 1);
  await office.settled();
  expect(office.thread(lost.ts)).toMatchObject([answer]);

  const next = await startFakeSlack();
  onTestFinished(next.close);
  await office.ask('PUT /channels/slack', { ...next.setup, appToken: next.appToken });
  await until(() => sockets.connected() === 0 && next.sockets.connected() === 2);
  await office.ask('DELETE /channels/slack');
  await until(() => next.sockets.connected() === 0);
});
