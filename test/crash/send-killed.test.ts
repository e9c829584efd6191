import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { serveApi } from '../support/api.js';
import { embeddedHome } from '../support/embedded.js';
import { day, openOffice } from '../support/office.js';
import { servedForFile } from '../support/served.js';
import { until } from '../support/until.js';

const served = servedForFile();

async function openWithBrief(...brief: string[]) {
  const office = await openOffice(served, { contacts: [], autonomy: { routes: { brief } } });
  onTestFinished(async () => void (await office.close()));
  return office;
}

test('a worker killed after the provider accepted gives one Slack message, and for email an unknown that asks a person', async () => {
  const [office, unlucky] = [await openWithBrief('ops.slack', 'ceo.email'), await openWithBrief('ops.slack')];
  office.slack.script('chat.postMessage', 'hold');
  office.mailbox.script('hold');
  // This one's answer is just as unclear, but its message did not arrive.
  unlucky.slack.script('chat.postMessage', { status: 500 });

  const worker = served.deployment.spawn(['worker']);
  await unlucky.run();
  await until(() => unlucky.slack.calls.length);
  await office.run();
  await until(() => office.slack.holding() && office.mailbox.holding());
  await worker.stop('SIGKILL');
  expect(await office.list('/deliveries', { status: 'sending' })).toHaveLength(2);

  served.deployment.spawn(['worker']);
  await Promise.all([office.idle(), unlucky.idle()]);
  const [brief] = await office.actions('brief');
  const [{ channel, ts }, ...repeats] = office.slack.messages;
  expect([repeats, unlucky.slack.messages.length]).toEqual([[], 1]);
  expect(await office.delivered(brief)).toMatchObject({ channel: 'slack', providerId: `${channel}:${ts}` });

  const inbox = await office.list('/inbox');
  expect(inbox).toMatchObject([{ kind: 'unknown_send', delivery: { channel: 'email', actionId: brief.id } }]);
  await office.ask(`POST /deliveries/${inbox[0].id}/resolution`, { resolution: 'arrived' });
  expect([await office.list('/inbox'), office.mailbox.attempts()]).toEqual([[], 1]);
});

test("a hold survives kill -9 of Cadre, PostgreSQL and Temporal, and tomorrow's run", async () => {
  const home = embeddedHome({ PORT: `${await getPort({ host: '127.0.0.1' })}` });
  const first = await home.start();
  const servers = await home.open();
  const api = await serveApi({ ...servers, settings: { ...servers.settings, port: 0 } });
  const office = await openOffice({ ...servers, api }, { url: first.url });
  onTestFinished(async () => void (await office.close()));
  await office.run();
  const [reminder] = await office.pending();
  const holdOf = ({ temporal }) => temporal.workflow.getHandle(`approval/${reminder.id}`);
  const { runId } = await until(() =>
    holdOf(servers)
      .describe()
      .catch(() => null),
  );
  await api.close();
  await servers.close();

  const daemons = home.liveDaemons();
  expect(daemons).toHaveLength(2);
  await first.stop('SIGKILL');
  for (const { pid } of daemons) process.kill(pid, 'SIGKILL');
  await until(() => home.liveDaemons().length === 0);
  await home.start();

  await office.ask('POST /employees/{employee}/runs', { date: day(1) });
  await until(async () => (await office.list('/runs'))[0].finishedAt);
  expect(await office.actions('reminder')).toEqual([reminder]);
  const hold = holdOf(await home.open());
  expect(await hold.describe()).toMatchObject({ runId, status: { name: 'RUNNING' } });

  await office.decide(reminder);
  await office.delivered(reminder);
  expect([await hold.result(), office.mailbox.messages.length]).toEqual(['approved', 1]);
});
