import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hashOf } from '../../../store/blobs.js';
import { readCompressed } from '../../../store/care/blob-contents.js';
import { AGENCY_DATE } from '../../support/agency.js';
import { scratchFolder } from '../../support/deployment.js';
import { columnsMatching, filesMatching, jsonLines, unzip } from '../../support/everywhere.js';
import { writer } from '../../support/fake-writer.js';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';
import { contentsOf } from './contents.js';
import { answered, EMAIL, NAME, plant, TRACE } from './planted.js';

const offices = officesForFile();
const { served } = offices;
const data = (office, ...args: string[]) =>
  served.deployment.cadre(['data', ...args], { env: { CADRE_ORG: office.organization.slug } });
const verified = async () => expect(await served.deployment.cadre(['audit', 'verify'])).toMatchObject({ code: 0 });
const exported = async (office, ...options: string[]) => {
  const file = join(scratchFolder(), 'export.zip');
  expect(await data(office, 'export', file, ...options)).toMatchObject({ code: 0 });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  return unzip(readFileSync(file));
};

test('a name that is planted throughout is exported, erased from every column and file, and known again after a sync', async () => {
  const office = await plant(offices);
  const { ask, own, db, analysis: run } = office;
  const before = await columnsMatching(served.databaseUrl, TRACE);
  expect(before).toEqual(
    expect.arrayContaining([
      ...['Action.draft', 'Action.note', 'ApiToken.name', 'Blob.data', 'Comment.body', 'Delivery.recipient'],
      ...['Directive.text', 'Entity.name', 'KnownName.name', 'Lesson.words', 'Passage.search', 'PersonKey.email'],
      ...['Question.text', 'Recipient.address', 'RunEntry.content', 'RunRevision.report', 'Subject.key'],
      ...['Task.search', 'User.name'],
    ]),
  );

  const everything = await exported(office);
  const { rows } = JSON.parse(everything['manifest.json']);
  expect(jsonLines(everything['tables/Metric.jsonl'])).toHaveLength(await db.metric.count({ where: own }));
  expect(rows.AuditEvent).toBe((await db.auditEvent.count({ where: own })) - 1);
  expect(jsonLines(everything['tables/AuditEvent.jsonl']).map(({ person }) => person?.name)).toContain(NAME);
  expect(Object.values(everything)).toEqual(expect.arrayContaining(office.files.map(([, text]) => text)));
  const secrets = [
    ...[office.secret, office.slack.setup.token, (await db.apiToken.findFirstOrThrow({ where: own })).hash],
    ...[(await db.account.findFirstOrThrow()).password, (await db.session.findFirstOrThrow()).token],
    (await db.auditHead.findFirstOrThrow({ where: own })).signature,
  ];
  expect(secrets.filter((secret) => Object.values(everything).join().includes(secret.toString()))).toEqual([]);
  const download = () => fetch(`${served.api.url}/api/v1/data/export`, { headers: office.call.headers });
  await (await download()).body.cancel();
  const whole = await until(async () => [await download()].find(({ ok }) => ok));
  expect(Object.keys(await unzip(Buffer.from(await whole.arrayBuffer()))).sort()).toEqual(
    Object.keys(everything).sort(),
  );
  const theirs = await exported(office, '--email', EMAIL);
  expect(jsonLines(theirs['records.jsonl'])).toContainEqual(expect.objectContaining({ kind: 'time', person: NAME }));
  expect(theirs['records.jsonl']).not.toContain('Hiro Baker');
  expect(jsonLines(theirs['rows.jsonl']).map(({ row }) => row.body)).toContain('I will.');

  const untouched = await contentsOf(office);
  const preview = await data(office, 'erase-person', '--email', EMAIL);
  expect(preview).toMatchObject({ code: 2, stdout: expect.stringMatching(/Tasks and comments .* would go/) });
  expect(preview.stdout).toMatch(/--remove-uploads: .*people.csv.*time.csv/);
  expect(preview.stdout).toContain('A source that still has the name brings it back');
  expect(await columnsMatching(served.databaseUrl, /marmot/)).toContain('ModelCall.request');
  expect(await data(office, 'erase-person', '--email', EMAIL, '--confirm', 'yes')).toMatchObject({ code: 2 });
  expect(await contentsOf(office)).toEqual(untouched);

  const rowsOf = (subject: string) =>
    ask(`GET /runs/${run.id}/measures/delivery_billable_hours/rows`, undefined, { query: { subject, limit: 200 } });
  const [hours, vectors] = [await rowsOf(NAME), await db.embedding.findMany({ where: { space: own } })];
  const erased = await ask('POST /data/person/erasure', {
    email: EMAIL,
    confirm: `erase ${EMAIL}`,
    removeUploads: true,
  });
  expect(erased).toMatchObject({ standIn: 'Erased-person-A', account: 'sole', stays: [], uploads: [] });
  expect(await columnsMatching(served.databaseUrl, TRACE)).toEqual([]);
  expect(await columnsMatching(served.databaseUrl, /marmot/)).toEqual([]);
  expect(filesMatching(served.deployment.home, TRACE)).toEqual([]);
  expect(await db.modelVault.count({ where: own })).toBe(0);
  const passage = vectors.find(({ hash }) => !hash.startsWith('task/'));
  expect(await db.embedding.count({ where: { hash: passage.hash } })).toBe(0);
  expect((await office.person('GET /api/v1/me')).status).toBe(401);
  await verified();

  // The figures and the rows behind them stand, under the stand-in.
  const values = ({ metrics }) => metrics.map(({ key, value }) => [key, value]);
  expect(values((await ask(`GET /runs/${run.id}`)).results)).toEqual(values(run.results));
  expect(hours.total).toBeGreaterThan(0);
  expect(await rowsOf(erased.standIn)).toEqual(JSON.parse(JSON.stringify(hours).replaceAll(NAME, erased.standIn)));
  await db.$transaction(async (tx) => {
    for await (const { key, content } of readCompressed({ db: tx, ...own }, 'Blob')) expect(hashOf(content)).toBe(key);
  });
  const masked = await ask('POST /redaction/trial', { text: `The person ${erased.standIn} erased a row.` });
  expect(JSON.stringify(masked)).toMatch(/The person \S+ erased a row/);
  const { runId } = await answered(office, 'How is cash?');
  expect((await ask(`GET /runs/${runId}`)).run.status).toBe('completed');

  office.model.always(writer());
  for (const [file, text] of office.files) await office.upload(file, text);
  const again = await office.run(AGENCY_DATE);
  expect(values(again.results)).toEqual(values(run.results));
  expect(again.results.metrics.map(({ subject }) => subject)).toContain(NAME);
  expect(office.model.requests.map(({ raw }) => raw).join()).not.toMatch(TRACE);

  // Now they appear in the data alone, and the exports are kept.
  await office.idle();
  const second = await data(
    office,
    'erase-person',
    '--name',
    "zebulon o'quixley",
    '--email',
    EMAIL,
    '--confirm',
    "erase Zebulon O'Quixley",
  );
  expect(second).toMatchObject({ code: 0, stdout: expect.stringContaining('Erased-person-B') });
  expect(await columnsMatching(served.databaseUrl, TRACE)).toEqual(['Blob.data']);
}, 300_000);

test('an erasure withdraws what waits, says what stays, and reaches into no other organization', async () => {
  const debts = [['Ilse Vandermolen', 1200, 20]];
  const [office, other] = [await offices.open({ debts }), await offices.open({ debts })];
  for (const each of [office, other]) await each.run().then(each.holding).then(each.idle);
  const member = await served.api.as('member', office.organization);
  const { id: organizationId } = other.organization;
  await served.db.membership.create({
    data: { organizationId, userId: member.id, role: 'member', scopeId: organizationId },
  });
  await office.configure({}, { persona: 'Write for Ilse Vandermolen.' });
  const [reminder] = await office.pending();
  const erase = (person) => office.call('POST /api/v1/data/person/erasure', { body: person });
  const ilse = { names: ['Ilse Vandermolen'], confirm: 'erase Ilse Vandermolen' };
  const before = await contentsOf(other);

  let refusal;
  offices.after.collect = async () => (refusal ??= await erase(ilse));
  await office.run().then(office.idle);
  delete offices.after.collect;
  expect([refusal.status, refusal.body.detail]).toEqual([409, expect.stringContaining('under way')]);

  const own = { organizationId: office.organization.id };
  const { id: teamId } = await office.ask('POST /teams', { name: 'Sales' });
  const unread = {
    source: '',
    externalId: 'cv',
    name: 'cv.pdf',
    content: Buffer.from('%PDF'),
    dueAt: new Date('2100'),
  };
  await served.db.attachment.create({ data: { ...own, ...unread, teamId, status: 'queued' } });
  expect((await erase(ilse)).status).toBe(409);
  await served.db.attachment.deleteMany({ where: own });
  const replay = { employeeId: office.employeeId, sides: '{}', withModel: false };
  await served.db.replay.create({ data: { ...own, ...replay, status: 'running' } });
  expect((await erase(ilse)).status).toBe(409);
  await served.db.replay.deleteMany({ where: own });

  const longer = await served.api.as('member', office.organization);
  await served.db.user.update({ where: { id: longer.id }, data: { name: 'Ilse Vandermolen-Ruiz' } });
  await served.db.user.update({ where: { id: member.id }, data: { name: 'Ilse' } });
  const task = await office.ask('POST /tasks', { teamId, type: 'review', title: 'Ilse Vandermolen' });
  await office.ask(`POST /tasks/${task.id}/comments`, { body: '@Ilse Vandermolen-Ruiz, @Ilsebeth and @Ilse.' });

  const { body } = await erase(ilse);
  expect(body.others).toEqual(['Ilse Vandermolen-Ruiz']);
  expect((await office.ask(`GET /tasks/${task.id}`)).title).toBe(body.standIn);
  expect(body.uploads).toEqual(['aging.csv']);
  expect(body.stays.map(({ place }) => place)).toEqual(
    expect.arrayContaining(["Employees' configuration", 'The audit log', 'Names to mask']),
  );
  expect((await office.receipt(reminder)).status).toBe('void');
  expect(await office.pending()).toEqual([]);

  expect((await erase({ email: member.email, confirm: `erase ${member.email}` })).body.account).toBe('shared');
  expect((await erase({ email: other.owner.email, confirm: `erase ${other.owner.email}` })).body.account).toBe(
    'unknown',
  );
  expect(await office.list(`/tasks/${task.id}/comments`)).toMatchObject([
    { body: '@Ilse Vandermolen-Ruiz, @Ilsebeth and @Erased person.' },
  ]);
  await office.ask('POST /invitations', { email: other.owner.email, role: 'viewer' });
  expect((await office.ask('POST /data/person/search', { email: other.owner.email })).names).toEqual([]);
  expect((await erase({ email: office.owner.email, confirm: `erase ${office.owner.email}` })).status).toBe(409);
  expect((await erase({ confirm: 'erase undefined' })).status).toBe(400);
  const { organizations } = (await (await served.api.signedIn(member.id))('GET /api/v1/me')).body;
  expect(organizations.map(({ id }) => id)).toEqual([organizationId]);
  expect((await other.call('GET /api/v1/me')).body.user.email).toBe(other.owner.email);
  expect(await contentsOf(other)).toEqual(before);
  await verified();
});

test('a send that names an erased person, and waits for a decision, cannot be repeated with other words', async () => {
  const autonomy = { routes: { brief: ['ceo.email', 'ops.slack'] } };
  const office = await offices.open({ debts: [['Ottilie Brandsma', 1200, 100]], connected: false, autonomy });
  await office.run().then(office.idle);
  const [brief] = await office.actions('brief');
  const [unsent, unknown] = await office.list('/deliveries', { actionId: brief.id, status: 'not_sent' });
  await served.db.delivery.update({ where: { id: unknown.id }, data: { status: 'unknown' } });
  await office.ask('POST /data/person/erasure', { names: ['Ottilie Brandsma'], confirm: 'erase Ottilie Brandsma' });

  const resolve = ({ id }, resolution: string) =>
    office.call(`POST /api/v1/deliveries/${id}/resolution`, { body: { resolution } });
  for (const delivery of [unsent, unknown]) expect((await resolve(delivery, 'send_again')).status).toBe(409);
  expect((await resolve(unknown, 'arrived')).status).toBeLessThan(300);
});
