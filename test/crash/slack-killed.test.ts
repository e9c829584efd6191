import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { serveApi } from '../support/api.js';
import { embeddedHome } from '../support/embedded.js';
import { billingOf, openOffice } from '../support/office.js';
import { CADRE } from '../support/slack-events.js';
import { CLEARED, hearSlack } from '../support/slack-office.js';
import { until } from '../support/until.js';

const OWED = `${CADRE} what does Fernhill owe?`;

test('what was acknowledged just before a kill -9, with Temporal out of reach, is done at the next start, once', async () => {
  const home = embeddedHome({ PORT: `${await getPort({ host: '127.0.0.1' })}` });
  // A home in which somebody is hired gets no demo.
  await home.analyze();
  const first = await home.start();
  const servers = await home.open();
  const api = await serveApi({ ...servers, settings: { ...servers.settings, port: 0 } });
  const office = await hearSlack(await openOffice({ ...servers, api }, { url: first.url }), first.url);
  onTestFinished(async () => void (await office.close()));
  const { slack } = office;
  await office.link('U0OWNER01');
  await office.run();
  const card = await office.showing('U0OWNER01', billingOf('Fernhill'));
  await office.idle();

  // Slack has taken this one's answer, and Cadre will never hear so.
  slack.script('chat.postMessage', 'hold');
  const posted = await office.say('U0MAYA001', OWED, { channel: CLEARED });
  await until(slack.holding);
  await api.close();
  await servers.close();

  const daemons = home.liveDaemons();
  expect(daemons).toHaveLength(2);
  // Frozen and not killed, since Cadre stops when a server of its own dies.
  process.kill(daemons[1].pid, 'SIGSTOP');
  const waiting = slack.write('U0SAM0001', OWED, { channel: CLEARED });
  try {
    await Promise.all([office.deliver(waiting.mention), office.deliver(slack.press('U0OWNER01', card, 'Approve'))]);
    await first.stop('SIGKILL');
  } finally {
    for (const { pid } of daemons) process.kill(pid, 'SIGKILL');
  }
  await until(() => home.liveDaemons().length === 0);
  expect([office.thread(waiting.ts), office.mailTo(billingOf('Fernhill'))]).toEqual([[], []]);

  await home.start();
  await office.showing('U0OWNER01', 'Approved by');
  const { db } = await home.open();
  await until(async () => !(await db.slackEvent.count({ where: { dueAt: { not: null } } })));
  await until(() => office.mailTo(billingOf('Fernhill')).length === 1 && slack.reactions.size === 0);
  const answer = [{ text: expect.stringContaining('$1,200') }];
  expect([office.thread(posted.ts), office.thread(waiting.ts)]).toMatchObject([answer, answer]);
  expect(slack.calls.some(({ method, given }) => method === 'conversations.replies' && given.ts === posted.ts)).toBe(
    true,
  );
});
