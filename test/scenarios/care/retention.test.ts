import pg from 'pg';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { startSweeping } from '../../../api/orchestration/schedules.js';
import { KEEP_ALL, REMOVED, RETAINED_KINDS } from '../../../domain/care/retention.js';
import { getBlob, putBlobs } from '../../../store/blobs.js';
import { applyRetention } from '../../../store/care/retention.js';
import { dropUnusedBlobs } from '../../../store/care/unused-blobs.js';
import { giveFile } from '../../support/attachments.js';
import { columnsMatching } from '../../support/everywhere.js';
import { writer } from '../../support/fake-writer.js';
import { fakeModel } from '../../support/model-desk.js';
import { day } from '../../support/office.js';
import { officesForFile } from '../../support/offices.js';
import { query } from '../../support/postgres.js';
import { remembering } from '../../support/team-memory.js';
import { until } from '../../support/until.js';
import { answered } from './planted.js';

const { served, open, openTeams, after } = officesForFile();
const MONTH = Object.fromEntries(RETAINED_KINDS.map((kind) => [kind, 30]));

beforeAll(async () => {
  await startSweeping(served);
  await until(async () => (await served.db.deployment.findFirstOrThrow()).sweptAt);
});

/** As if all that it has done were 40 days old. Deadlines stay. */
async function age({ organization }) {
  const updates = await query(
    served.databaseUrl,
    `SELECT format('UPDATE %I SET %I = %2$I - interval ''40 days'' WHERE "organizationId" = %L', table_name, column_name, '${organization.id}') AS sql
     FROM information_schema.columns WHERE table_schema = 'public' AND column_name ~ '^(created|updated|finished|used|asked|sent|decided|settled|started)At$'
       AND table_name IN (SELECT table_name FROM information_schema.columns WHERE column_name = 'organizationId')`,
  );
  await query(served.databaseUrl, `SET cadre.removing = on; ${updates.map(({ sql }) => sql).join(';')}`);
}

async function applied(office) {
  await served.db.retention.updateMany({
    where: { organizationId: office.organization.id },
    data: { appliedAt: null },
  });
  await office.sweep();
  await until(async () => (await office.ask('GET /data/retention')).appliedAt);
}

test('the sweep removes nothing by default, and then what is old, but for what pending work needs', async () => {
  const office = await open({
    debts: [
      ['Fernhill', 1200, 20],
      ['Oldacre', 777, 0],
    ],
    contacts: ['Fernhill'],
    autonomy: { digestDay: null, routes: { brief: ['ceo.email'] } },
  });
  const { ask, db } = office;
  const own = { organizationId: office.organization.id };
  const model = await fakeModel({ reply: writer() });
  await office.connectModel(model);
  const waiting = await office.run(day(-3));
  const [reminder] = await office.pending();
  await office.owe([
    ['Fernhill', 1200, 20],
    ['Midacre', 424242, 0],
  ]);
  const old = await office.run(day(-2));
  await office.owe([
    ['Fernhill', 1200, 20],
    ['Newacre', 999, 0],
  ]);
  const latest = await office.run(day(-1));
  model.always('The marmot is well.');
  const asked = await answered(office, 'Tell me, how is the marmot?', office.call, 'once');
  await giveFile(office, 'old.csv', 'Animal\nwombat\n');
  const given = await giveFile(office, 'given.csv', 'Animal\nquokka\n');
  await ask('PUT /employees/{employee}/documents', { documentIds: [given.id] });
  await office.idle();
  const bystander = await open();
  await bystander.run(day(-2));
  await bystander.owe([['Fernhill', 5, 20]]);
  await bystander.run(day(-1));
  for (const each of [office, bystander]) await age(each);
  await giveFile(office, 'new.csv', 'Animal\nnumbat\n');

  const rowsOf = ({ id }) => ask(`GET /runs/${id}/measures/open_balances/rows`);
  const blobs = (organizationId = own.organizationId) => db.blob.count({ where: { organizationId } });
  const [stored, theirs, mails] = [await blobs(), await blobs(bystander.organization.id), office.mailbox.attempts()];
  const cost = await ask('GET /costs');
  await office.sweep();
  expect(await db.auditEvent.count({ where: { action: 'retention.applied' } })).toBe(0);
  expect((await rowsOf(old)).total).toBe(2);

  const command = (...args) =>
    served.deployment.cadre(['data', 'retention', ...args], { env: { CADRE_ORG: office.organization.slug } });
  for (const bad of ['messages=0', 'messages=1.5', 'messages', 'all=3']) expect((await command(bad)).code, bad).toBe(2);
  expect((await command('messages=30')).stdout).toMatch(/messages .*30 days/);
  expect((await ask('PATCH /data/retention', { ...MONTH, messages: undefined })).days).toEqual(MONTH);
  await applied(office);

  expect(await rowsOf(old)).toMatchObject({ items: [], removed: REMOVED.records });
  expect((await ask(`GET /runs/${old.id}`)).results).toEqual(old.results);
  expect(await columnsMatching(served.databaseUrl, /marmot|wombat/)).toEqual([]);
  expect(await columnsMatching(served.databaseUrl, /Midacre/)).not.toContain('Blob.data');
  expect(await blobs()).toBeLessThan(stored);
  const [call] = await office.list(`/runs/${old.id}/model-calls`);
  expect((await ask(`GET /runs/${old.id}/model-calls/${call.id}`)).transcript).toMatchObject([{ text: REMOVED.call }]);
  expect(await ask('GET /costs')).toEqual(cost);
  expect(JSON.stringify(await ask(`GET /conversations/${asked.conversationId}`))).toContain(REMOVED.answer);
  expect((await office.receipt((await office.actions('brief'))[1])).payload).toMatchObject(REMOVED.message);
  expect((await office.list('/employees/{employee}/attachments')).map(({ name }) => name)).toEqual([
    'new.csv',
    'given.csv',
  ]);
  expect(await office.list('/audit', { action: 'retention.updated' })).toHaveLength(2);
  expect(await blobs(bystander.organization.id)).toBe(theirs);

  // What waits still has its words and its rows, the latest day still answers, and nothing is done twice.
  for (const run of [waiting, latest]) expect((await rowsOf(run)).total).toBe(2);
  expect((await answered(office, 'Tell me, how is the marmot?', office.call, 'once')).runId).toBe(asked.runId);
  model.always(writer());
  expect((await office.run(day(-1))).status).toBe('completed');
  const { id } = await ask('POST /employees/{employee}/replays', { edits: { persona: 'Dry.' } });
  expect(
    await until(async () => [await ask(`GET /replays/${id}`)].find(({ status }) => /completed|failed/.test(status))),
  ).toMatchObject({ status: 'completed' });
  await office.idle();
  expect(office.mailbox.attempts()).toBe(mails);
  await office.decide(reminder);
  await office.delivered(reminder);
  expect(office.mailTo('fernhill@client.example')[0].text).toContain('$1,200.00');
  expect(await served.deployment.cadre(['audit', 'verify'])).toMatchObject({ code: 0 });
}, 300_000);

test("finished tasks and a team's memory go when they are old, but for what open work reads and what people wrote", async () => {
  const teams = remembering(await openTeams({ link: { intake: 'triage' } }));
  const { ask, create, db, scope } = teams;
  const apply = async (days: object) => {
    await ask('PATCH /data/retention', days);
    await until(async () => !(await applyRetention(scope)));
  };
  const done = { type: 'review', status: 'done' };
  const request = { ...done, title: 'The axolotl', body: 'Feed the axolotl.', requestKey: 'once' };
  const [old, deleted] = [await create(request), await create({ title: 'The pangolin' })];
  await teams.say(old, 'The axolotl is fed.');
  await ask(`DELETE /tasks/${deleted.id}`);
  const [parent, discussed, asking] = [await create(done), await create(done), await create(done)];
  const [child, handed] = [await create({ parentId: parent.id }), await create({ ...done, type: 'story' })];
  await teams.say(asking, 'Is it?', { askedId: teams.owner.id });
  const { task: taught } = await teams.decided({}, { note: 'Mind the tapir.' });
  await teams.idle();
  const [corrected] = await teams.statements('CSV export');
  await ask(`PATCH /statements/${corrected.id}`, { version: corrected.version, text: 'It is for accountants.' });
  await age(teams);
  await teams.say(discussed, 'One more thing.');
  const young = await create(done);

  await apply({ tasks: 30 });
  expect(await teams.get(old)).toMatchObject({ title: REMOVED.task, body: '', status: 'done' });
  expect(await columnsMatching(served.databaseUrl, /axolotl|pangolin/)).toEqual([]);
  expect((await create(request)).id).toBe(old.id);
  for (const task of [parent, child, handed, discussed, asking, young])
    expect((await teams.get(task)).title).toBe(task.title);
  expect(await teams.lessons()).toHaveLength(1);

  await teams.say(taught, 'Decision: dates are written in full.');
  await apply({ memory: 30 });
  expect(await teams.lessons()).toEqual([]);
  const left = await db.statement.findMany({ where: { teamId: teams.product.id, forgottenAt: null } });
  expect(left.map(({ text }) => text).sort()).toEqual([expect.stringContaining('in full'), 'It is for accountants.']);
});

test('a chunk that nothing refers to stays for a run that has just stored it again, or is stored anew', async () => {
  const { scope, id: organizationId } = await served.organization();
  const [reused, contested, unused] = await putBlobs(scope, ['reused', 'contested', 'unused']);
  await age({ organization: { id: organizationId } });
  await putBlobs(scope, ['reused']);

  // As retention does, with the commit held back until a run waits on it.
  const deleting = new pg.Client(served.databaseUrl);
  await deleting.connect();
  onTestFinished(() => deleting.end());
  await deleting.query(`BEGIN; DELETE FROM "Blob" WHERE hash = '${contested}'`);
  const storing = putBlobs(scope, ['contested']);
  const blocked = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  await until(async () => (await query(served.databaseUrl, blocked)).length);
  await deleting.query('COMMIT');
  await storing;

  expect(await dropUnusedBlobs(scope, MONTH)).toBe(1);
  expect([`${await getBlob(scope, reused)}`, `${await getBlob(scope, contested)}`]).toEqual(['reused', 'contested']);
  await expect(getBlob(scope, unused)).rejects.toThrow('is missing');
});

test('a pass in the middle of a run leaves it the chunks that it shares with a run whose records go', async () => {
  const office = await open({ autonomy: { reminders: null } });
  const first = await office.run(day(-3));
  await office.owe([['Fernhill', 5, 20]]);
  await office.run(day(-2));
  await office.idle();
  await office.owe([['Fernhill', 1200, 20]]);
  await age(office);
  await office.ask('PATCH /data/retention', MONTH);
  after.collect = () => applied(office);
  const run = await office.run(day(-1));
  delete after.collect;

  const rowsOf = ({ id }) => office.ask(`GET /runs/${id}/measures/open_balances/rows`);
  expect(await rowsOf(first)).toMatchObject({ removed: REMOVED.records });
  expect(await rowsOf(run)).toMatchObject({ items: [{ value: 1200 }] });
});

test("what nothing refers to, such as a tool's whole result, goes by the shortest period", async () => {
  const { scope, id } = await served.organization();
  await putBlobs(scope, ['a long result']);
  await age({ organization: { id } });
  expect(await dropUnusedBlobs(scope, { ...KEEP_ALL, sourceRecords: 400 })).toBe(0);
  expect(await dropUnusedBlobs(scope, { ...KEEP_ALL, sourceRecords: 400, modelTexts: 30 })).toBe(1);
});
