import Papa from 'papaparse';
import { describe, expect, onTestFinished, test } from 'vitest';
import { change } from '../../store/audit/change.js';
import { eraseRows } from '../../store/care/erase-organization.js';
import { updateOrganization } from '../../store/organizations.js';
import { PASSWORD } from '../support/api.js';
import { query } from '../support/postgres.js';
import { secretOf, servedForFile } from '../support/served.js';

const served = servedForFile();
const note = (scope, fields = {}) =>
  change(scope, async (_, audit) => audit({ action: 'note.added', target: { type: 'note', id: '1' }, ...fields }));
const verify = () => served.deployment.cadre(['audit', 'verify']);

test('a change and its entry commit together or not at all', async () => {
  const { id, scope, name } = await served.organization();
  const failing = change(scope, async (tx, audit) => {
    await tx.organization.update({ where: { id }, data: { name: 'Renamed' } });
    audit({ action: 'note.added', target: { type: 'note', id: 'PostgreSQL refuses \0' } });
  });
  await expect(failing).rejects.toThrow();
  expect(await served.db.organization.findUnique({ where: { id } })).toMatchObject({ name });
});

test.each([
  `UPDATE "AuditEvent" SET action = 'x'`,
  'DELETE FROM "AuditEvent"',
  'TRUNCATE "Organization" CASCADE',
  'TRUNCATE "AuditEvent"',
])('PostgreSQL refuses %s', (sql) => expect(query(served.databaseUrl, sql)).rejects.toThrow('append-only'));

const forgedErasure = (id: string) =>
  `INSERT INTO "Erasure" ("organizationId", "actorId", "keyVersion", mac) VALUES ('${id}', 'command', 1, 'made up');
   UPDATE "Organization" SET erasing = true WHERE id = '${id}'`;

test.each(['AuditEvent', 'AuditHead', 'Erasure'])(
  'a role that only reads and writes rows cannot delete from %s by writing an erasure',
  async (table) => {
    const { id } = await served.organization();
    // One transaction, so the refusal takes the role away again.
    const sql = `CREATE ROLE "${id}"; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO "${id}";
      SET ROLE "${id}"; ${forgedErasure(id)}; DELETE FROM "${table}" WHERE "organizationId" = '${id}'`;
    await expect(query(served.databaseUrl, sql)).rejects.toThrow(`append-only: DELETE on ${table}`);
  },
);

test('the list filters, pages, and keeps secrets out', async () => {
  const acme = await served.organization();
  const owner = await served.api.as('owner', acme);
  await note(acme.scope, { after: { botToken: 'xoxb-1', maxTokens: 5 } });
  await owner('POST /api/v1/teams', { body: { name: 'Sales' } });
  // Fourteen hours ahead of UTC.
  await updateOrganization(acme.scope, ({ name, settings }) => ({
    name,
    settings: { ...settings, timeZone: 'Etc/GMT-14' },
  }));
  const list = async (query) => (await owner('GET /api/v1/audit', { query })).body;
  const numbers = async (query) => (await list(query)).items.map(({ sequence }) => sequence);

  expect((await list({ actor: owner.id })).items).toMatchObject([
    { action: 'team.created', actor: { name: 'Test owner' }, target: { name: 'Sales' } },
  ]);
  expect((await list({ action: 'note.added' })).items).toMatchObject([
    { after: { botToken: '[secret]', maxTokens: 5 } },
  ]);
  expect(await numbers({ targetType: 'team' })).toEqual([4, 2]);
  expect(await numbers({ limit: 2, cursor: (await list({ limit: 2 })).nextCursor })).toEqual([3, 2]);

  const [{ at }] = (await list({})).items;
  const day = (shift: number) => new Date(Date.parse(at) + (14 + 24 * shift) * 3_600_000).toISOString().slice(0, 10);
  expect(await numbers({ from: day(0), to: day(0) })).toContain(5);
  expect(await numbers({ to: day(-1) })).not.toContain(5);
  expect(await numbers({ from: day(1) })).toEqual([]);
});

test('the export holds every entry, and text stays text', async () => {
  const acme = await served.organization();
  const names = ['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t1', '=A1\nsecond line'];
  await change(acme.scope, async (_, audit) => {
    for (const name of [...Array(1000).fill('Zoë, "the" first'), ...names])
      audit({ action: 'note.added', target: { type: 'note', id: '1', name } });
  });
  const { text } = await (await served.api.as('owner', acme))('GET /api/v1/audit/export', {
    query: { action: 'note.added' },
  });
  const targets = Papa.parse(text.trim(), { header: true })
    .data.map((row) => row.Target)
    .reverse();
  expect(targets).toEqual([...Array(1000).fill('Zoë, "the" first'), ...names.map((name) => `'${name}`)]);
});

describe('cadre audit verify', () => {
  test('passes after changes made at once, and after a person is erased', async () => {
    const acme = await served.organization();
    await Promise.all(Array.from({ length: 20 }, () => note(acme.scope, { after: { text: 'NUL \0, half \ud800' } })));
    const owner = await served.api.as('owner', acme);
    const { url } = (await owner('POST /api/v1/invitations', { body: { email: 'hopper@example.com', role: 'member' } }))
      .body;
    const grace = served.api.nobody();
    await grace('POST /api/v1/auth/invitation', {
      body: { token: secretOf(url), name: 'Grace Hopper', password: PASSWORD },
    });
    await grace('POST /api/v1/tokens', { body: { name: "Hopper's laptop" } });
    const exported = async () => (await owner('GET /api/v1/audit/export')).text;
    expect(await exported()).toMatch(/Grace Hopper.*hopper@example.com/);

    expect((await served.deployment.cadre(['user', 'erase', owner.email])).stderr).toContain('no person as its owner');
    expect((await served.deployment.cadre(['user', 'erase', 'hopper@example.com'])).code).toBe(0);
    expect(await exported()).toContain('Erased person');
    expect(await exported()).not.toMatch(/hopper/i);
    const [{ dump }] = await query(
      served.databaseUrl,
      `SELECT schema_to_xml('public', false, false, '')::text AS dump`,
    );
    expect(dump).toContain(owner.email);
    expect(dump).not.toMatch(/hopper/i);
    expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringContaining(`${acme.slug}: intact`) });
  });

  test('reports an erasure that Cadre did not record, which hides no log and erases nothing', async () => {
    const { id, slug, scope } = await served.organization();
    await query(served.databaseUrl, forgedErasure(id));
    onTestFinished(async () => {
      await served.db.erasure.delete({ where: { organizationId: id } });
    });
    const { code, stdout } = await verify();
    expect([code, stdout]).toEqual([1, expect.stringMatching(`forged or altered.*${id}`)]);
    expect(stdout).toContain(`${slug}: intact`);
    await expect(eraseRows(scope, new AbortController().signal)).rejects.toThrow('Nobody has asked');
  });

  test('names the first entry that was touched, in each organization', async () => {
    const cutTail = 'DELETE FROM "AuditEvent" WHERE $ AND sequence > 3';
    const forgeHead = `UPDATE "AuditHead" SET sequence = 3, signature = (SELECT mac FROM "AuditEvent" WHERE $ AND sequence = 3) WHERE $`;
    const empty = 'DELETE FROM "AuditEvent" WHERE $; DELETE FROM "AuditHead" WHERE $';
    const move = (from: number, to: number) =>
      `UPDATE "AuditEvent" SET sequence = ${to} WHERE $ AND sequence = ${from};`;
    const cases = [
      [
        'edited',
        `UPDATE "AuditEvent" SET details = '{"after":1}' WHERE $ AND sequence IN (3, 4)`,
        'entry 3 was altered or moved',
      ],
      [
        'backdated',
        `UPDATE "AuditEvent" SET at = at - interval '1 ms' WHERE $ AND sequence = 2`,
        'entry 2 was altered or moved',
      ],
      ['swapped', move(3, 9) + move(4, 3) + move(9, 4), 'entry 3 was altered or moved'],
      ['gap', 'DELETE FROM "AuditEvent" WHERE $ AND sequence = 2', 'entry 2 is missing'],
      ['cut', cutTail, 'entry 4 is missing'],
      ['forged', `${cutTail}; ${forgeHead}`, "entry 4 is missing, or the log's head was altered"],
      ['forged-grown', `${cutTail}; ${forgeHead}`, 'entry 4 was altered or moved'],
      ['emptied', empty, 'entry 1 is missing'],
      ['emptied-grown', empty, 'entry 1 is not the first: the log was emptied before it'],
    ];
    await query(served.databaseUrl, 'DROP FUNCTION refuse_audit_change CASCADE');
    for (const [slug, sql] of cases) {
      const { id, scope } = await served.organization(slug);
      for (const after of [3, 4, 5]) await note(scope, { after });
      await query(served.databaseUrl, sql.replaceAll('$', `"organizationId" = '${id}'`));
      if (slug.endsWith('grown')) await note(scope);
    }
    const { code, stdout } = await verify();
    expect(stdout.split('\n').filter((line) => line && !line.includes('intact'))).toEqual(
      cases.map(([slug, , verdict]) => `${slug}: ${verdict}.`),
    );
    expect(code).toBe(1);
  });
});
