import { expect, onTestFinished, test } from 'vitest';
import { EVENT_TYPES } from '../../domain/webhooks/events.js';
import { inChange } from '../../store/audit/change.js';
import { insertTask } from '../../store/board/rows.js';
import { day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { addReceiver } from '../support/receiver.js';
import { until } from '../support/until.js';

const { served, open, openTeams } = officesForFile();

async function receiverFor({ organization }, fields = {}) {
  const receiver = await addReceiver(served.api, organization, { events: EVENT_TYPES, ...fields });
  onTestFinished(receiver.close);
  return receiver;
}

async function openBoard(delivery = {}) {
  const teams = await openTeams({ connected: false });
  await teams.ask('PATCH /settings', { delivery: { firstRetry: '0.05s', ...delivery } });
  return teams;
}

const CREATED = { events: ['task.created'] };
const types = (receiver) =>
  receiver
    .events()
    .map(({ type }) => type)
    .sort();

test('each endpoint gets the signed events that it chose, once, under one id', async () => {
  const [teams, other] = [await openBoard(), await openBoard()];
  const [all, done, stranger] = [
    await receiverFor(teams),
    await receiverFor(teams, { events: ['task.done'] }),
    await receiverFor(other),
  ];
  const task = await teams.create({ title: 'Café “export” <b>', type: 'story' });
  await teams.patch(task, { title: 'Renamed' });
  await teams.patch(task, { status: 'done' });
  // The second is the task that the handoff made.
  await until(() => all.events('task.created').length === 2);
  await Promise.all([all.idle(), done.idle()]);

  expect([types(all), types(done), types(stranger)]).toEqual([
    ['task.created', 'task.created', 'task.done', 'task.moved'],
    ['task.done'],
    [],
  ]);
  expect(all.events('task.created').map(({ data }) => data.title)).toContain('Café “export” <b>');
  const [event] = done.events();
  expect(event).toEqual(all.events('task.done')[0]);
  expect(event).toMatchObject({
    id: done.requests[0].headers['webhook-id'],
    organization: teams.organization.slug,
    data: { taskId: task.id, number: 1, title: 'Renamed', status: 'done', previousStatus: 'backlog' },
  });
  expect(() => done.verify(done.requests[0], all.secret)).toThrow();
  expect(await done.reaches('sent')).toMatchObject({ subject: 'A task is done', attempts: 1, event: { id: event.id } });
});

test('an event commits with its cause, and the sweep sends one whose start was lost', async () => {
  const office = await open({ connected: false });
  const receiver = await receiverFor(office, CREATED);
  const scope = { ...served, organizationId: office.organization.id, actor: { type: 'system' } } as const;
  const [{ id: teamId }] = await office.list('/teams');
  const insert = (change, title) => insertTask(change, { teamId, title, body: '', type: 'story', status: 'backlog' });

  // Not by its Schedule, which would cover for a lost start in the other tests.
  const sweep = () => served.temporal.workflow.execute('sweep', { taskQueue: served.taskQueue, workflowId: teamId });

  // An entry that the log cannot take fails the transaction after its event has been written.
  const failing = inChange(scope, async (change) => {
    await insert(change, 'Rolled back');
    change.audit({ action: 'test.failed', target: { type: 'test', id: '\0' } });
  });
  await expect(failing).rejects.toThrow();
  await inChange(scope, (change) => insert(change, 'Committed'));
  expect(await receiver.deliveries()).toMatchObject([{ event: { data: { title: 'Committed' } } }]);
  await sweep();
  await receiver.reaches('sent');

  await served.db.delivery.updateMany({ where: { webhookId: receiver.id }, data: { createdAt: new Date(day(-32)) } });
  await sweep();
  expect([await receiver.deliveries(), receiver.events().length]).toEqual([[], 1]);
});

test('nothing that the gate has recorded or held reaches a webhook, and a flag does once it is approved', async () => {
  const office = await open({ shadow: true, contacts: [], debts: [['Fernhill', 48_200, 120]] });
  const receiver = await receiverFor(office);
  await office.run(day(-1));
  await receiver.told('run.completed');
  await office.idle();
  expect((await office.actions('flag')).map(({ status }) => status)).toContain('recorded');
  expect(types(receiver)).toEqual(['run.completed']);

  await office.dial('draft_only');
  await office.owe([['Fernhill', 49_300, 121]]);
  await office.run();
  const held = await office.pending();
  await until(() => receiver.events('approval.waiting').length === held.length);
  await office.idle();
  expect(receiver.events('flag.raised')).toEqual([]);
  expect(held.map(({ draft }) => draft.subject + draft.body).join()).toMatch(/Fernhill.*49,300/s);
  expect(receiver.requests.map(({ body }) => body).join()).not.toMatch(/Fernhill|49,300|:49300/);

  const flag = held.find(({ type, about }) => type === 'flag' && about === 'Fernhill');
  const rejected = held.find(({ id }) => id !== flag.id);
  await office.decide(rejected, 'reject', { note: 'Not this one.' });
  await office.decide(flag);
  expect((await receiver.told('flag.raised')).data).toMatchObject({ actionId: flag.id, subject: 'Fernhill' });
  await office.idle();
  const decided = receiver.events('approval.decided').map(({ data }) => [data.actionId, data.status]);
  expect(Object.fromEntries(decided)).toEqual({ [rejected.id]: 'rejected', [flag.id]: 'approved' });
  expect(receiver.events('flag.raised')).toHaveLength(1);
});

test("a flag's event does not outlive its authority, and a dead letter is told", async () => {
  const office = await open({ contacts: [], debts: [['Fernhill', 48_200, 120]], delivery: { attempts: 1 } });
  const receiver = await receiverFor(office);
  const late = await receiverFor(office, { events: ['flag.raised'], paused: true });
  await office.mailbox.close();
  await office.slack.close();
  await office.run(day(-1));
  await receiver.told('flag.raised');
  expect((await receiver.told('delivery.failed')).data).toMatchObject({ status: 'dead' });
  await receiver.idle();

  // It clears before any person outside the portal has heard of it, which makes it void.
  await office.owe([['Oakmere', 300, -30]]);
  await office.run();
  const voided = (await office.actions('flag')).filter(({ status }) => status === 'void').map(({ id }) => id);
  expect(voided).not.toEqual([]);
  await office.ask(`PATCH /webhooks/${late.id}`, { paused: false });
  await office.idle();
  const cancelled = (await late.deliveries()).filter(({ status }) => status === 'cancelled');
  expect(cancelled.map(({ event }) => event.data.actionId).sort()).toEqual(voided.sort());
  expect(late.events().filter(({ data }) => voided.includes(data.actionId))).toEqual([]);

  // The endpoint that did hear of it is not left thinking that it stands.
  const raised = receiver.events('flag.raised').filter(({ data }) => voided.includes(data.actionId));
  const { data } = raised.find((event) => event.data.subject === 'Fernhill');
  expect(receiver.events('flag.cleared').map((event) => event.data.flagId)).toContain(data.flagId);
});

test("a flag's event passes the gate again as it goes, and a later approval tells each endpoint once", async () => {
  const office = await open({ contacts: [], debts: [['Fernhill', 48_200, 120]], delivery: { attempts: 1 } });
  const prompt = await receiverFor(office, { events: ['flag.raised'] });
  const late = await receiverFor(office, { events: ['flag.raised'], paused: true });
  await office.mailbox.close();
  await office.slack.close();
  await office.run();
  const busy = ({ status, channel }) => channel !== 'webhook' && ['pending', 'sending'].includes(status);
  await until(async () => !(await office.list('/deliveries')).some(busy));
  await prompt.idle();

  await office.dial('draft_only');
  await office.ask(`PATCH /webhooks/${late.id}`, { paused: false });
  await office.idle();
  expect.soft(late.requests).toHaveLength(0);

  await office.ask('POST /dead-letters/replay', {});
  await office.idle();
  const flag = (await office.pending()).find(({ type }) => type === 'flag');
  await office.decide(flag);
  await office.idle();
  const times = (receiver) => receiver.events().filter(({ data }) => data.actionId === flag.id).length;
  expect([times(prompt), times(late)]).toEqual([1, 1]);
});

test('a flag that people were told of is told again when it clears', async () => {
  const office = await open({ contacts: [], debts: [['Fernhill', 48_200, 120]] });
  const receiver = await receiverFor(office, { events: ['flag.raised', 'flag.cleared'] });
  await office.run(day(-1));
  await office.idle();
  await office.owe([['Oakmere', 300, -30]]);
  await office.run();
  const { data } = await receiver.told('flag.cleared');
  expect(receiver.events('flag.raised').map((event) => event.data.flagId)).toContain(data.flagId);
});

test("an employee's stories are told only once its spec is approved", async () => {
  const teams = await openTeams();
  const receiver = await receiverFor(teams);
  const action = await teams.held(await teams.assign());
  await receiver.told('approval.waiting');
  await receiver.idle();
  expect(receiver.events('task.created')).toHaveLength(1);
  await teams.decide(action);
  await until(() => receiver.events('task.created').length > 1);
});

test('a failing endpoint retries under one id, opens its own breaker alone, and its dead letters can be replayed', async () => {
  const teams = await openBoard({ attempts: 3, breakAfter: 3, breakFor: '1h' });
  const [down, up] = [await receiverFor(teams, { ...CREATED, name: 'Pager' }), await receiverFor(teams)];
  down.answer(500);
  await teams.create();
  expect(await down.reaches('dead')).toMatchObject({ attempts: 3, reason: 'The endpoint answered 500.' });
  expect(down.requests.map(({ body }) => body)).toEqual(Array(3).fill(down.requests[0].body));
  expect(await teams.list('/inbox')).toMatchObject([
    { alert: { title: 'The webhook Pager is failing' } },
    { kind: 'dead_letter', delivery: { channel: 'webhook', recipient: 'Pager' } },
  ]);

  await teams.create();
  await until(async () => up.events().length === 2 && (await down.deliveries())[0].reason);
  expect([down.requests.length, types(up)]).toEqual([3, ['task.created', 'task.created']]);
  expect(await teams.list('/webhooks')).toMatchObject([{ failing: true, failed: 1, waiting: 1 }, { failing: false }]);

  down.answer(200);
  expect(await teams.ask('POST /dead-letters/replay', { webhookId: down.id })).toEqual({ replayed: 1 });
  await until(async () => (await down.deliveries())[1].status === 'sent');
  expect([down.events()[3], await teams.list('/inbox')]).toEqual([down.events()[0], []]);
  await teams.ask(`DELETE /webhooks/${down.id}`);
  expect(await teams.list('/deliveries', { status: 'cancelled' })).toMatchObject([{ recipient: 'Pager' }]);
});

test('Retry-After is kept, a redirect is not followed, and an answer that never came is not guessed at', async () => {
  const teams = await openBoard({ attempts: 2 });
  const [busy, dropping, careful, gone] = [
    await receiverFor(teams, CREATED),
    await receiverFor(teams, CREATED),
    await receiverFor(teams, { ...CREATED, dropsRepeats: true }),
    await receiverFor(teams, CREATED),
  ];
  const [moved, elsewhere] = [await receiverFor(teams, CREATED), await receiverFor(teams, { events: ['run.failed'] })];
  busy.script([429, { 'Retry-After': '2' }]);
  moved.answer([307, { Location: elsewhere.url }]);
  dropping.script('drop');
  careful.script('drop');
  await gone.close();
  await teams.create();

  await Promise.all([busy.reaches('sent'), careful.reaches('sent'), dropping.reaches('unknown')]);
  expect(busy.requests[1].at - busy.requests[0].at).toBeGreaterThanOrEqual(2000);
  expect((await moved.reaches('dead')).reason).toMatch(/307.*no redirect/);
  expect(await gone.reaches('dead')).toMatchObject({ attempts: 2, reason: expect.stringContaining('ECONNREFUSED') });
  expect([dropping, careful, moved, elsewhere].map(({ requests }) => requests.length)).toEqual([1, 2, 1, 0]);
  expect(JSON.stringify(await teams.list('/deliveries'))).not.toMatch(/receivers-own-words|path-secret/);
});

test('the kill switch and a pause hold events back, and lose none', async () => {
  const teams = await openBoard();
  const receiver = await receiverFor(teams, CREATED);
  const stops = [
    (on) => teams.ask('PUT /kill-switch', { halted: on }),
    (on) => teams.ask(`PATCH /webhooks/${receiver.id}`, { paused: on }),
  ];
  for (const [sent, stop] of stops.entries()) {
    await stop(true);
    await teams.create();
    expect((await teams.call(`POST /api/v1/webhooks/${receiver.id}/test`)).status).toBe(409);
    // Even a workflow that had been started before must leave it.
    const [{ id: deliveryId }] = await receiver.deliveries();
    const args = [{ organizationId: teams.organization.id, deliveryId }];
    const { temporal, taskQueue } = served;
    expect(await temporal.workflow.execute('delivery', { taskQueue, workflowId: deliveryId, args })).toBe('pending');
    expect(receiver.requests).toHaveLength(sent);
    await stop(false);
    await receiver.reaches('sent');
  }
});

test('a secret is shown once, overlaps its successor for a day, and survives a rotation of the keys', async () => {
  const teams = await openBoard();
  const receiver = await receiverFor(teams);
  const path = `/webhooks/${receiver.id}`;
  async function signers(...secrets: string[]) {
    const count = receiver.requests.length;
    await teams.ask(`POST ${path}/test`);
    const request = await until(() => receiver.requests[count]);
    const results = await Promise.allSettled(secrets.map(async (secret) => receiver.verify(request, secret)));
    return results.map((result) => result.status === 'fulfilled' && result.value.type === 'webhook.test');
  }
  const first = receiver.secret;
  const { secret: second } = await teams.ask(`POST ${path}/secret`, {});
  expect(await signers(first, second)).toEqual([true, true]);
  await served.db.webhook.update({ where: { id: receiver.id }, data: { overlapEndsAt: new Date() } });
  expect(await signers(first, second)).toEqual([false, true]);
  const { secret: third } = await teams.ask(`POST ${path}/secret`, { overlap: false });
  expect((await served.deployment.cadre(['keys', 'rotate'])).code).toBe(0);
  expect(await signers(second, third)).toEqual([false, true]);

  const audit = JSON.stringify(await teams.list('/audit'));
  expect(audit).toContain('webhook.secret_rotated');
  expect(audit).not.toMatch(/whsec_|path-secret/);
  expect(JSON.stringify(await teams.list('/webhooks'))).not.toContain('whsec_');
  await teams.ask(`DELETE ${path}`);
  expect(await served.db.credential.count({ where: { name: `webhook/${receiver.id}` } })).toBe(0);
});

test('only a platform admin can aim an endpoint at a private address, and the send checks again', async () => {
  const teams = await openBoard();
  const receiver = await receiverFor(teams, CREATED);
  const { url, id } = receiver;
  const add = async (body) =>
    (await teams.call('POST /api/v1/webhooks', { body: { name: 'Mine', ...CREATED, ...body } })).body;
  for (const address of [url, url.replace('http://127.0.0.1', 'https://localhost')])
    expect(await add({ url: address })).toMatchObject({ status: 400, detail: expect.stringMatching(/not a public/) });
  expect(await add({ url, allowPrivate: true })).toMatchObject({ status: 403 });
  for (const body of [{ url: 'ftp://localhost' }, { url: url.replace('//', '//a:b@') }, { url, events: [] }])
    expect((await add(body)).errors).toHaveLength(1);

  const edit = async (body) => (await teams.call(`PATCH /api/v1/webhooks/${id}`, { body })).status;
  expect([await edit({ url: `${url}/other` }), await edit({ url, name: 'Renamed' })]).toEqual([400, 204]);

  // As when a public name comes to resolve to a private address.
  await served.db.webhook.update({ where: { id }, data: { allowPrivate: false } });
  await teams.create();
  expect([(await receiver.reaches('dead')).reason, receiver.requests]).toEqual([
    expect.stringMatching(/not a public/),
    [],
  ]);
});

test('webhooks are a feature of the Scale plan', async () => {
  const teams = await openBoard();
  const receiver = await receiverFor(teams, { ...CREATED, paused: true });
  const { admin, url } = receiver;
  const setPlan = (plan) => admin(`PUT /api/v1/organizations/${teams.organization.id}/plan`, { body: { plan } });
  await teams.create({ title: 'Before' });
  await setPlan('team');
  await teams.create({ title: 'During' });
  await teams.ask(`PATCH /webhooks/${receiver.id}`, { paused: false });
  expect((await receiver.reaches('cancelled')).reason).toMatch(/Webhooks need the Scale plan/);
  const refused = await admin('POST /api/v1/webhooks', { body: { name: 'More', url, allowPrivate: true, ...CREATED } });
  expect(refused.body).toMatchObject({ status: 403, limitedBy: 'plan' });
  expect((await teams.ask('GET /plan')).excess).toContainEqual(expect.objectContaining({ what: '1 webhook' }));

  await setPlan('scale');
  await teams.create({ title: 'After' });
  await receiver.reaches('sent');
  expect(receiver.events().map(({ data }) => data.title)).toEqual(['After']);
});
