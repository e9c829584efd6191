import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scheduleIdOf } from '../../../domain/work.js';
import { embeddedPath } from '../../../integrations/git/index.js';
import { TABLES } from '../../../store/care/tables.js';
import { tablesOf } from '../../support/backups.js';
import { columnsMatching, filesMatching } from '../../support/everywhere.js';
import { officesForFile } from '../../support/offices.js';
import { query } from '../../support/postgres.js';
import { until } from '../../support/until.js';
import { contentsOf } from './contents.js';
import { plant } from './planted.js';

const offices = officesForFile();
const { served } = offices;

test('every table is accounted for in export and erasure, and no column that may be a secret is exported', async () => {
  expect(Object.keys(TABLES).sort()).toEqual((await tablesOf(served.databaseUrl)).sort());
  const columns = await query(
    served.databaseUrl,
    `SELECT table_name AS table, column_name AS name, udt_name AS type FROM information_schema.columns
     WHERE table_schema = 'public' AND table_name <> '_prisma_migrations' ORDER BY 1, 2`,
  );
  const own = columns.filter(({ table }) => TABLES[table].of !== null);
  const named = (list) => list.map(({ table, name }) => `${table}.${name}`);
  expect(named(columns.filter((each) => each.name === 'organizationId' && !own.includes(each)))).toEqual([
    'Erasure.organizationId',
  ]);

  const shown = own.filter(
    ({ table, name }) => !(TABLES[table].withheld === 'all' || TABLES[table].withheld?.includes(name)),
  );
  // Bytes and vectors of words cannot be searched for a name, so each needs a step of its own in an erasure.
  expect(named(own.filter(({ type }) => ['bytea', 'tsvector'].includes(type)))).toEqual([
    ...['Attachment.content', 'Blob.data', 'CodeChunk.search', 'Credential.sealed', 'ModelVault.sealed'],
    ...['Passage.search', 'SourceState.data', 'Task.search'],
  ]);
  expect(
    named(shown.filter(({ name, type }) => /secret|password|token$|sealed/i.test(name) || type === 'bytea')),
  ).toEqual([]);
  // All of content. One that names a Blob must be in `listUnused`, or retention would delete the blob.
  expect(named(shown.filter(({ name }) => /hash/i.test(name)))).toEqual([
    ...['Attachment.contentHash', 'Blob.hash', 'CodeChunk.hash', 'Evaluation.planHash', 'Passage.hash'],
    ...['RunRevision.contextHash', 'RunRevision.evidenceHash', 'SkillVersion.hash', 'Snapshot.dataHash'],
    ...['Snapshot.hash', 'Task.requestHash', 'Tool.hash'],
  ]);
  const map = readFileSync('docs/data.md', 'utf8');
  expect(Object.keys(TABLES).filter((table) => !map.includes(`\`${table}\``))).toEqual([]);
});

test('an organization goes from every table, from Temporal and from the disk, and another is left as it was', async () => {
  const other = await offices.open();
  await other.run().then(other.idle);
  const office = await plant(offices, 'Perpetua Wrenfield', 'pw@wrenfield.example');
  const { id, slug } = office.organization;
  const both = await served.api.as('member', other.organization);
  await served.db.membership.create({ data: { organizationId: id, userId: both.id, role: 'member', scopeId: id } });
  const workflows = async (organizationId: string) => {
    const types = [];
    for await (const { type } of served.temporal.workflow.list({ query: `OrganizationId = '${organizationId}'` }))
      types.push(type);
    return types.sort();
  };
  const [before, theirs] = [await contentsOf(other), await workflows(other.organization.id)];
  expect(await workflows(id)).toContain('approvalHold');
  expect(existsSync(embeddedPath(served.settings, id))).toBe(true);
  const { workflowId } = await served.db.runRevision.findFirstOrThrow({ where: { runId: office.analysis.id } });

  const erase = (confirm: string) => office.call('POST /api/v1/data/erasure', { body: { confirm } });
  expect((await erase(`erase ${slug}`)).body.detail).toContain('kill switch');
  await office.ask('PUT /kill-switch', { halted: true });
  for (const words of ['', slug, `erase ${other.organization.slug}`]) expect((await erase(words)).status).toBe(400);
  expect((await erase(`erase ${slug}`)).status).toBe(202);
  expect((await both('GET /api/v1/teams', { headers: { 'Cadre-Organization': slug } })).status).toBe(404);
  await until(() => served.db.erasure.count({ where: { organizationId: id, finishedAt: { not: null } } }), 150_000);

  const traces = new RegExp([id, slug, office.employeeId, office.owner.email, 'wrenfield'].join('|'), 'i');
  expect(await columnsMatching(served.databaseUrl, traces)).toEqual(['Erasure.organizationId']);
  expect(filesMatching(served.deployment.home, traces).filter((name) => !name.startsWith('logs'))).toEqual([]);
  expect(await workflows(id)).toEqual(['eraseOrganization']);
  await expect(served.temporal.workflow.getHandle(workflowId).fetchHistory()).rejects.toThrow(/not found/i);
  await expect(served.temporal.schedule.getHandle(scheduleIdOf(office.employeeId)).describe()).rejects.toThrow(
    /not found/i,
  );

  expect(await contentsOf(other)).toEqual(before);
  expect(await workflows(other.organization.id)).toEqual(theirs);
  await served.temporal.schedule.getHandle(scheduleIdOf(other.employeeId)).describe();
  expect((await both('GET /api/v1/teams')).status).toBe(200);
  await expect(served.db.auditEvent.deleteMany()).rejects.toThrow(/append-only/);
  expect(await served.deployment.cadre(['audit', 'verify'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('An organization was erased'),
  });
}, 240_000);
