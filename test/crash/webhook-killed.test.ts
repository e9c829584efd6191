import { expect, onTestFinished, test } from 'vitest';
import { addReceiver } from '../support/receiver.js';
import { servedForFile } from '../support/served.js';
import { until } from '../support/until.js';

const served = servedForFile();

test('a webhook that is cut off mid-send waits for a person, unless its receiver drops repeats, and keeps its id', async () => {
  const organization = await served.organization();
  const owner = await served.api.as('owner', organization);
  const add = (fields = {}) => addReceiver(served.api, organization, { events: ['task.created'], ...fields });
  const [plain, careful] = [await add(), await add({ dropsRepeats: true })];
  for (const receiver of [plain, careful]) {
    receiver.script('hold');
    onTestFinished(receiver.close);
  }

  // It commits while no worker runs.
  await owner('POST /api/v1/tasks', { body: { teamId: organization.team.id, title: 'Export', type: 'story' } });
  const worker = served.deployment.spawn(['worker']);
  await until(() => plain.requests.length && careful.requests.length);
  await worker.stop('SIGKILL');
  expect((await owner('GET /api/v1/deliveries', { query: { status: 'sending' } })).body.items).toHaveLength(2);

  served.deployment.spawn(['worker']);
  const [unknown] = await Promise.all([plain.reaches('unknown'), careful.reaches('sent')]);
  const [event] = plain.events();
  expect([plain.events(), careful.events()]).toEqual([[event], [event, event]]);
  expect((await owner('GET /api/v1/inbox')).body.items).toMatchObject([{ kind: 'unknown_send', id: unknown.id }]);

  await owner(`POST /api/v1/deliveries/${unknown.id}/resolution`, { body: { resolution: 'send_again' } });
  await plain.reaches('sent');
  expect(plain.requests.map(({ headers }) => headers['webhook-id'])).toEqual([event.id, event.id]);
});
