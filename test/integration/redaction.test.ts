import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openRedactor } from '../../activities/models/open-vault.js';
import { erasePerson } from '../../store/people/erasure.js';
import { addRecipient } from '../../store/recipients.js';
import { saveSnapshot } from '../../store/snapshots.js';
import { confirmAlias } from '../../store/subjects.js';
import { spawnCadre } from '../support/command.js';
import { scratchFolder } from '../support/deployment.js';
import { startFakePresidio } from '../support/fake-presidio.js';
import { servedForFile } from '../support/served.js';

const served = servedForFile();

function collect(scope, records, company?: string) {
  const coverage = { ledger: { sources: [], asOf: null, spans: [], lacks: [], company } };
  return saveSnapshot(scope, { records, coverage, files: [], notes: [] });
}
const budget = (client: string, project: string) => ({
  budget: [{ file: 'b.csv', line: 2, client, project, amount: 1 }],
});

test('every name that an organization has seen is masked, for it alone, also by the command', async () => {
  const [{ scope, slug }, other] = [await served.organization(), await served.organization()];
  await collect(scope, budget('Fernhill Dental', 'Lumora Portal'), 'Larkspur Digital');
  await collect(scope, { issue: [{ file: 'j.csv', line: 2, project: 'Quillon', assignee: 'Priya Tanabe' }] });
  await confirmAlias(scope, { kind: 'client', alias: 'Brightwater', name: 'Fernhill Dental' });
  await addRecipient(scope, { audience: 'ceo', channel: 'email', address: 'whitlock@example.com', category: '' });
  const user = await served.db.user.create({ data: { name: 'Ingrid Solheim', email: 'i@example.com' } });
  await served.db.membership.create({
    data: { userId: user.id, organizationId: scope.organizationId, role: 'viewer', scopeId: scope.organizationId },
  });
  const text = 'fernhill, brightwater, lumora, larkspur, quillon, tanabe, whitlock, solheim';
  const masked = '[CLIENT_1b], [CLIENT_1c], [PROJECT_1b], [ORG_1b], [PROJECT_2b], [PERSON_1b], [PERSON_2], [PERSON_3b]';

  expect(await (await openRedactor(scope)).mask(text, 'names')).toBe(masked);
  expect(await (await openRedactor(other.scope)).mask(text, 'names')).toBe(text);
  const run = await served.deployment.cadre(['redact'], { input: text, env: { CADRE_ORG: slug } });
  expect(run).toMatchObject({ code: 0, stdout: masked });

  await collect(scope, { contact: [{ file: 'c.csv', line: 2, client: 'Fernhill Dental', email: 'I@example.com' }] });
  await erasePerson(scope, 'i@example.com');
  expect(await served.db.knownName.count({ where: { kind: 'email' } })).toBe(0);
});

test('a change of settings is measured, then saved or refused, and audited', async () => {
  const organization = await served.organization();
  const { scope } = organization;
  const [owner, presidio] = await Promise.all([
    served.api.as('owner', organization),
    startFakePresidio({ 'blue door': ['LOCATION', 0.85] }),
  ]);
  onTestFinished(presidio.close);
  await collect(scope, budget('Fernhill Dental', 'Lumora Portal'));
  const save = (body: object) => owner('PUT /api/v1/redaction', { body });
  const attempt = () =>
    owner('POST /api/v1/redaction/trial', { body: { text: 'tell stone to use Snowflake at the blue door' } });
  expect((await attempt()).body.text).toBe('tell stone to use [NAME_1] at the blue door');

  const refused = await save({ neverMasked: ['Fernhill'] });
  expect(refused).toMatchObject({
    status: 400,
    body: { missed: ['client'], detail: expect.stringContaining('your clients') },
  });
  expect((await save({ threshold: 50 })).status).toBe(400);
  expect((await save({ presidioUrl: `${presidio.url}/wrong` })).body.detail).toMatch(/status 404/);
  expect((await owner('GET /api/v1/redaction')).body).toMatchObject({
    settings: { neverMasked: [], threshold: 99, presidioUrl: null },
    known: { client: 1, project: 1 },
  });

  const extraNames = [{ kind: 'person', name: 'Hiro Stone' }];
  expect((await save({ extraNames, neverMasked: ['Snowflake'], presidioUrl: presidio.url })).status).toBe(200);
  expect((await attempt()).body.text).toBe('tell [PERSON_1b] to use Snowflake at the [NAME_1]');
  const log = await served.db.auditEvent.findMany({
    where: { action: { startsWith: 'redaction' } },
    orderBy: { sequence: 'asc' },
  });
  expect(log.map(({ action }) => action)).toEqual(['redaction.refused', 'redaction.updated']);
  expect(JSON.stringify(log.map(({ details }) => details))).toMatch(/^(?!.*(Stone|Fernhill)).*Snowflake/);

  presidio.instead = (response) => response.destroy();
  await expect((await openRedactor(scope)).mask('Hello', 'prose')).rejects.toThrow(/Presidio/);
});

test('without a home the command creates none, and a bad line loses no other', async () => {
  const home = join(scratchFolder(), 'none');
  const input = '{"text":"😀 Ask Marta."}\nnot json\n{"text":5}\n\n{"text":""}';
  const { code, stdout } = await spawnCadre(['redact', '--jsonl'], { input, env: { CADRE_HOME: home } }).exited;
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { text: '😀 Ask [NAME_1].', spans: [{ start: 7, end: 12 }], restored: '😀 Ask Marta.' },
    { error: expect.stringContaining('not JSON') },
    { error: expect.stringContaining('not {text}') },
    { text: '', spans: [], restored: '' },
  ]);
  expect([code, existsSync(home)]).toEqual([2, false]);
});
