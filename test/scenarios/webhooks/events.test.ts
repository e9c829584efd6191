import { v7 } from 'uuid';
import { expect, test } from 'vitest';
import { deliveryWorkflowId, holdWorkflowId } from '../../../domain/work.js';
import { findDueWork } from '../../../store/actions/due-work.js';
import { inChange } from '../../../store/audit/change.js';
import { insertTask } from '../../../store/board/rows.js';
import { day } from '../../support/office.js';
import { until } from '../../support/until.js';

import { CREATED, types, webhooksForFile } from './receivers.js';

const { served, open, openTeams, receiverFor, openBoard } = webhooksForFile();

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

test("a decision, its hold and its send start their own events, and leave others' to the sweep", async () => {
  const office = await open();
  const receiver = await receiverFor(office, { events: ['task.created', 'approval.decided'] });
  await office.run().then(office.idle);
  const scope = { ...served, organizationId: office.organization.id, actor: { type: 'system' } } as const;
  const [{ id: teamId }] = await office.list('/teams');
  const [reminder] = await office.pending();
  await office.holding();
  const task = { teamId, title: 'Earlier', body: '', type: 'story', status: 'backlog' } as const;
  await inChange(scope, (change) => insertTask(change, task));
  const [earlier] = await receiver.deliveries();

  await office.decide(reminder);
  const email = await office.delivered(reminder);
  await served.temporal.workflow.result(holdWorkflowId(reminder.id));
  await served.temporal.workflow.result(deliveryWorkflowId(email.id));
  await until(() => receiver.events('approval.decided').length === 1);
  await expect(served.temporal.workflow.getHandle(deliveryWorkflowId(earlier.id)).describe()).rejects.toThrow(
    /not found/i,
  );
});

test('a message that is due does not wait behind a backlog of older events', async () => {
  const office = await open();
  await receiverFor(office, { events: ['task.created'] });
  await office.run().then(office.holding).then(office.idle);
  const organizationId = office.organization.id;
  const { id: webhookId } = await served.db.webhook.findFirstOrThrow({ where: { organizationId } });
  const { id: actionId } = await served.db.action.findFirstOrThrow({ where: { organizationId } });

  // Gone again before the commit, so that no sweep sends them.
  await served.db.$transaction(async (db) => {
    const due = { organizationId, status: 'pending', dueAt: new Date(0), recipient: 'backlog' } as const;
    const events = Array.from({ length: 600 }, () => ({ ...due, id: v7(), channel: 'webhook', webhookId, event: {} }));
    const message = { ...due, id: v7(), channel: 'slack', actionId };
    await db.delivery.createMany({ data: [...events, message] });
    const { deliveries } = await findDueWork({ db, organizationId });
    expect(deliveries).toEqual([message, ...events.slice(0, 500)].map(({ id }) => id));
    await db.delivery.deleteMany({ where: due });
  });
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
