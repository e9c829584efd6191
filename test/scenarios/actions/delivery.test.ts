import pg from 'pg';
import { expect, test } from 'vitest';
import { deliveryWorkflowId } from '../../../domain/work.js';
import { ALLOWLIST, billingOf, day } from '../../support/office.js';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';

const { served, open, after } = officesForFile();
const briefTo = (...brief: string[]) => ({ contacts: [], autonomy: { routes: { brief } } });
const ended = ({ id }) => served.temporal.workflow.result(deliveryWorkflowId(id));

test('the kill switch stops runs and an approved send, by API and by command, and the send goes once it is off', async () => {
  const office = await open({
    debts: [
      ['Alder', 1200, 20],
      ['Birch', 1200, 20],
    ],
  });
  await office.run();
  const [first, second] = await office.pending();
  const env = { CADRE_ORG: office.organization.slug };
  const byApi = (halted: boolean) => office.ask('PUT /kill-switch', { halted });
  const byCommand = async (halted: boolean) =>
    expect((await served.deployment.cadre([halted ? 'halt' : 'resume'], { env })).code).toBe(0);

  for (const [sent, [action, turn]] of [
    [first, byApi],
    [second, byCommand],
  ].entries()) {
    // The first attempt stalls and is dropped, so that the switch falls between approval and delivery.
    office.mailbox.script('stall');
    await office.decide(action);
    await until(office.mailbox.holding);
    await turn(true);
    office.mailbox.drop();

    const [delivery] = action.deliveries;
    expect(await ended(delivery)).toBe('pending');
    expect(office.mailbox.messages).toHaveLength(sent);
    expect((await office.call(`POST /api/v1/employees/${office.employeeId}/runs`, { body: {} })).status).toBe(409);
    await turn(false);
    await office.delivered(action);
    expect(office.mailbox.messages).toHaveLength(sent + 1);
  }
});

test("a retry waits as long as Slack's Retry-After asks, and does not count toward the breaker", async () => {
  const office = await open({ ...briefTo('ops.slack'), delivery: { breakAfter: 1 } });
  office.slack.script('chat.postMessage', { status: 429, retryAfter: 1 });
  await office.run();
  const [brief] = await office.actions('brief');
  const { id } = await until(async () =>
    (await office.list('/deliveries')).find(({ attempts, status }) => attempts > 0 && status !== 'sending'),
  );

  // The wait binds a workflow that never heard of it too, as one is that the sweep starts in the place of a lost one.
  await served.temporal.workflow.start('delivery', {
    ...{ taskQueue: served.taskQueue, workflowId: `second/${id}` },
    args: [{ organizationId: office.organization.id, deliveryId: id }],
  });

  expect(await office.delivered(brief)).toMatchObject({ attempts: 2 });
  const [refused, accepted] = office.slack.calls.filter(({ method }) => method === 'chat.postMessage');
  expect(accepted.at - refused.at).toBeGreaterThanOrEqual(1000);
  expect(await office.list('/inbox')).toEqual([]);
});

test("a replay that comes while the dead letter's workflow is ending is not lost", async () => {
  const office = await open(briefTo('ceo.email'));
  office.mailbox.script({ code: 550 });
  after.send = async ({ organizationId }) => {
    if (organizationId === office.organization.id) await office.ask('POST /dead-letters/replay', {});
  };
  await office.run();
  await office.delivered((await office.actions('brief'))[0]);
  delete after.send;
  expect([office.mailbox.attempts(), office.mailbox.messages.length]).toEqual([2, 1]);
});

test('with no channel the portal shows the message as not sent, and a person can send it once there is one', async () => {
  const office = await open({ ...briefTo('ceo.email'), connected: false });
  await office.run();
  const [brief] = await office.actions('brief');
  const delivery = await office.delivered(brief, 'not_sent');
  expect([delivery.reason, brief.draft.body]).toEqual(['Email is not connected.', expect.stringContaining('$1,200')]);

  await office.connect();
  await office.ask(`POST /deliveries/${delivery.id}/resolution`, { resolution: 'send_again' });
  await office.delivered(brief);
  expect(office.mailbox.messages).toHaveLength(1);
});

test('neither a brief nor an alert is replayed to somebody who has left the allowlist', async () => {
  const office = await open(briefTo('ops.slack'));
  office.slack.always('chat.postMessage', { error: 'not_in_channel' });
  await office.run();
  await office.idle();
  await office.upload('aging.csv', 'a,b\n1,2\n');
  await served.temporal.schedule.getHandle(`daily-analysis/${office.employeeId}`).trigger();
  await until(async () => (await office.list('/deliveries', { status: 'dead' })).length === 2);

  const { id } = (await office.list('/recipients')).find(({ address }) => address === ALLOWLIST['ops.slack']);
  await office.ask(`DELETE /recipients/${id}`);
  office.slack.always('chat.postMessage', 'ok');
  expect(await office.ask('POST /dead-letters/replay', {})).toEqual({ replayed: 2 });
  await office.idle();
  expect(await office.list('/deliveries', { status: 'cancelled' })).toHaveLength(2);
  expect(office.slack.messages).toEqual([]);
});

test('an email whose answer is lost is not sent again until a person asks', async () => {
  const office = await open(briefTo('ceo.email'));
  office.mailbox.script('reset');
  await office.run();
  const [brief] = await office.actions('brief');
  const { id } = await office.delivered(brief, 'unknown');
  expect(await office.ask('POST /dead-letters/replay', {})).toEqual({ replayed: 0 });

  const again = () => office.call(`POST /api/v1/deliveries/${id}/resolution`, { body: { resolution: 'send_again' } });
  expect((await Promise.all([again(), again()])).map(({ status }) => status).sort()).toEqual([204, 409]);
  const { providerId } = await office.delivered(brief);
  expect(office.mailbox.messages.map(({ messageId }) => messageId)).toEqual([providerId, providerId]);
});

test('a send that stalled while its action was held again and edited sends the edit', async () => {
  const office = await open(briefTo('ceo.email'));
  // The send has written its message, and waits behind this lock to take its lease.
  const lock = new pg.Client(served.databaseUrl);
  await lock.connect();
  await lock.query('BEGIN');
  await lock.query('SELECT 1 FROM "Organization" WHERE id = $1 FOR NO KEY UPDATE', [office.organization.id]);
  await office.run();
  const blocked = 'SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))';
  await until(async () => (await lock.query(blocked)).rowCount);

  // As another of its deliveries would, on finding the grant revoked.
  const [{ id }] = await office.actions('brief');
  const data = { status: 'held', version: 2, expiresAt: new Date(Date.now() + 3_600_000) };
  await office.decide(await served.db.action.update({ where: { id }, data }), 'approve', {
    payload: { subject: 'Edited' },
  });
  await lock.end();
  await office.delivered({ id });
  expect(office.mailbox.messages.map(({ subject }) => subject)).toEqual(['Edited']);
});

test('a run with more reminders than it stores or starts at once holds one email for each, until its own balance changes', async () => {
  const debts = Array.from({ length: 260 }, (_, index) => [`Client ${index}`, 700 + index, 20]);
  const office = await open({ debts, contacts: [] });
  const organizationId = office.organization.id;
  const data = debts.map(([client]) => ({ organizationId, client, email: billingOf(client) }));
  await served.db.billingContact.createMany({ data });
  for (const date of [day(-1), day()]) {
    await office.run(date);
    const emails = await served.db.delivery.findMany({ where: { organizationId, action: { type: 'reminder' } } });
    expect(emails.map(({ recipient }) => recipient).sort()).toEqual(data.map(({ email }) => email).sort());
  }
  const holds = `WorkflowType = "approvalHold" AND OrganizationId = "${organizationId}" AND ExecutionStatus = "Running"`;
  await until(async () => (await served.temporal.workflow.count(holds)).count >= debts.length, 150_000);

  await office.owe(debts.slice(0, 1));
  await office.run();
  const reminders = await served.db.action.findMany({
    where: { organizationId, type: 'reminder' },
    include: { subject: true, deliveries: true },
  });
  const paid = debts.slice(1).map(([client, amount]) => {
    const note = `The past-due balance has changed from $${amount}.00 to $0.00.`;
    return [client, ['void', note, 'cancelled', note]];
  });
  const states = reminders.map(({ subject, status, note, deliveries: [email] }) => [
    subject.name,
    [status, note, email.status, email.reason],
  ]);
  expect(new Map(states)).toEqual(new Map([['Client 0', ['held', null, 'held', null]], ...paid]));
  expect(await served.deployment.cadre(['audit', 'verify'])).toMatchObject({ code: 0 });
});
