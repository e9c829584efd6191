import { once } from 'node:events';
import { connect } from 'node:net';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { caller } from '../support/api.js';
import { day, openOffice } from '../support/office.js';
import { servedForFile } from '../support/served.js';
import { until } from '../support/until.js';

const served = servedForFile();
const serve = (command: string, CADRE_DRAIN_SECONDS: string) =>
  served.deployment.spawn([command], { env: { CADRE_DRAIN_SECONDS } });

/** A worker that is in the middle of sending an email, whose server has yet to answer. */
async function sending(drainSeconds: string) {
  const office = await openOffice(served, { contacts: [], autonomy: { routes: { brief: ['ceo.email'] } } });
  onTestFinished(async () => void (await office.close()));
  office.mailbox.script('hold');
  const worker = serve('worker', drainSeconds);
  await office.run();
  await until(() => office.mailbox.holding());
  return { office, worker };
}

test('on SIGTERM a worker takes no more work, finishes the send that is under way, and exits with 0', async () => {
  const { office, worker } = await sending('120');
  const stopped = worker.stop();
  const { id, revision } = await office.ask('POST /employees/{employee}/runs', { date: day(1) });
  // Longer than a stop at the terminal waits.
  const since = Date.now();
  await until(() => Date.now() - since > 6000);
  expect(await served.db.runStep.count({ where: { revision: { runId: id, number: revision } } })).toBe(0);

  office.mailbox.release();
  expect((await stopped).code).toBe(0);
  expect(await office.list('/deliveries', { status: 'sent' })).toContainEqual(
    expect.objectContaining({ channel: 'email' }),
  );
  expect([office.mailbox.attempts(), await office.list('/inbox')]).toEqual([1, []]);
});

test('a worker whose time to drain runs out still exits with 0, and leaves the send to be settled', async () => {
  const { office, worker } = await sending('1');
  expect((await worker.stop()).code).toBe(0);
  expect(await office.list('/deliveries', { status: 'sending' })).toMatchObject([{ channel: 'email' }]);
});

test('on SIGTERM the API takes no more connections, answers the request that is under way, and exits with 0', async () => {
  const owner = await served.api.as('owner', await served.organization());
  const api = serve('api', '120');
  const [, url] = await api.waitFor(/Portal +(http\S+)/);
  const gate = new pg.Client(served.deployment.env.DATABASE_URL);
  await gate.connect();
  await gate.query('BEGIN; LOCK TABLE "Team" IN EXCLUSIVE MODE');
  const reply = caller(url, owner.headers)('POST /api/v1/teams', { body: { name: 'Late' } });
  await until(
    async () =>
      (await gate.query('SELECT FROM pg_locks WHERE NOT granted AND relation = \'"Team"\'::regclass')).rowCount,
  );

  const stopped = api.stop();
  await until(() => {
    const socket = connect(Number(new URL(url).port), '127.0.0.1');
    return once(socket, 'connect').then(
      () => void socket.destroy(),
      () => true,
    );
  });
  await gate.end();
  expect(await reply).toMatchObject({ status: 201, body: { name: 'Late' } });
  expect((await stopped).code).toBe(0);
});
