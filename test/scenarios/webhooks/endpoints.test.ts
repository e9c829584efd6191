import { expect, test } from 'vitest';
import { until } from '../../support/until.js';

import { CREATED, types, webhooksForFile } from './receivers.js';

const { served, receiverFor, openBoard } = webhooksForFile();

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
