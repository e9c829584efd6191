import { expect, onTestFinished, test } from 'vitest';
import { createDeployment } from '../support/deployment.js';
import { startFakeSlack } from '../support/fake-slack.js';
import { until } from '../support/until.js';

test('the demo answers with settings from the environment, by both transports, where Slack has two methods', async () => {
  const slack = await startFakeSlack();
  const { signingSecret, appToken, methods, sockets } = slack;
  const deployment = await createDeployment({
    ...{ ...slack.env, SLACK_SIGNING_SECRET: signingSecret, SLACK_APP_TOKEN: appToken },
    ...{ CADRE_ORG: 'demo', SLACK_CHANNELS: 'C1, C2' },
  });
  onTestFinished(async () => void (await Promise.all([deployment.close(), slack.close()])));
  const [, url] = await deployment.spawn(['start']).waitFor(/Portal +(http\S+)/);
  await until(sockets.connected);

  const others = Object.keys(methods).filter((method) => method !== 'chat.postMessage');
  async function ask(channel: string, send: (payload) => unknown) {
    methods['users.info'] = ({ user }) => ({ ok: true, user: { id: user } });
    const event = {
      type: 'app_mention',
      user: 'U1',
      channel,
      ts: '1798200000.000100',
      text: '<@UBOT> how much cash do we have?',
    };
    await send({ type: 'event_callback', team_id: 'T1', event_id: `Ev${channel}`, event });
    const answer = await until(() => slack.messages.find((message) => message.channel === channel));
    expect(answer).toMatchObject({ thread_ts: event.ts, text: expect.stringMatching(/\$\d{2,3},\d{3}/) });
  }
  for (const method of others) delete methods[method];
  await ask('C1', (payload) => slack.post(url, payload));
  for (const method of others) methods[method] = () => ({ ok: true });
  await ask('C2', sockets.push);
  expect(slack.messages).toHaveLength(2);

  // Most of a burst is only recorded at first. Each is still answered, once.
  const threads = Array.from({ length: 8 }, (_, index) => `1798200001.00010${index}`);
  for (const ts of threads) {
    const event = { type: 'app_mention', user: 'U1', channel: 'C1', ts, text: '<@UBOT> how much cash do we have?' };
    await slack.post(url, { type: 'event_callback', team_id: 'T1', event_id: `Ev${ts}`, event });
  }
  const { db } = await deployment.open();
  await until(async () => (await db.slackEvent.count({ where: { dueAt: null } })) === 10);
  expect(
    slack.messages
      .slice(2)
      .map(({ thread_ts }) => thread_ts)
      .sort(),
  ).toEqual(threads);
});
