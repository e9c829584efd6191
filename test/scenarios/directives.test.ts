import { expect, test } from 'vitest';
import { formatDate } from '../../domain/calendar.js';
import { getEmployee } from '../../store/employees.js';
import { addDirective, changeDirective } from '../../store/memory/directives.js';
import { reviewInsight } from '../../store/memory/insights.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { ALLOWLIST, day } from '../support/office.js';
import { officesForFile } from '../support/offices.js';

const { served, open } = officesForFile();
const FERNHILL = { subject: 'Fernhill', subjectKind: 'client' };
const WRITE = 'POST /employees/{employee}/directives';
const OLD_DEBT = { debts: [['Fernhill', 1200, 120]], contacts: [] };

async function run(office, offset = 0) {
  const ran = await office.run(day(offset));
  await office.idle();
  return ran;
}

test.concurrent('a suppressed flag is listed and told to nobody, under a new name too, until its directive expires', async () => {
  const office = await open({ debts: [['Fernhill', 1200, 20]], contacts: [] });
  await run(office, -2);
  await office.ask(WRITE, { kind: 'suppress', ...FERNHILL, text: 'On a payment plan.', lastDay: day() });
  await office.ask('POST /aliases', { kind: 'client', alias: 'Fernhill', name: 'Fernhill Group' });
  await office.owe([['Fernhill Group', 1200, 120]]);

  const { results } = await run(office, -1);
  expect(results.flags).toMatchObject([{ subject: 'Fernhill Group', heldBack: 'On a payment plan.' }]);
  expect(results.report).toContain(`**Held back by a directive through ${formatDate(day())}:** Old debts`);
  expect(results.report).not.toContain('Newly flagged');
  expect((await run(office)).status).toBe('unchanged');
  expect(await office.actions('flag')).toEqual([]);

  expect((await run(office, 1)).status).toBe('completed');
  expect(office.slack.messages).toMatchObject([{ text: expect.stringContaining('High: Old debts') }]);
});

test.concurrent('suppressing a flag that was told sends no recovery, and a rerun under other directives is no twin', async () => {
  const office = await open(OLD_DEBT);
  const first = await run(office);
  const { id } = await office.ask(WRITE, { kind: 'suppress', rule: 'receivable_91_plus', text: 'With the lawyers.' });
  await run(office);
  await run(office);
  await office.ask(`PATCH /directives/${id}`, { status: 'ended', version: 1 });
  const last = await run(office);

  const revisions = await served.db.runRevision.findMany({ where: { runId: first.id }, orderBy: { number: 'asc' } });
  expect(revisions.map(({ repeatsId }) => repeatsId)).toEqual([null, null, revisions[1].id, revisions[0].id]);
  expect([last.results.report, last.needsReview]).toEqual([first.results.report, false]);
  expect((await office.ask(`GET /runs/${first.id}?revision=2`)).results.flags[0].heldBack).toBe('With the lawyers.');
  expect(office.slack.messages).toHaveLength(1);
});

test.concurrent('a target and a priority reach ratings, routes, the brief and the drawer, and a lifted flag is no recovery', async () => {
  const rule = { title: 'Owes much', kpi: 'client_balance', each: 'client', when: 'client_balance.status == "red"' };
  const words = {
    message: '{subject} has an open balance of {client_balance}; the target is {client_balance.target}.',
    next: 'Call.',
  };
  const office = await open({
    ...{
      debts: [
        ['Fernhill', 1200, 20],
        ['Oakmere', 300, 20],
      ],
      contacts: [],
    },
    edits: {
      thresholds: { client_balance: { green: { max: 500 } } },
      rules: { owes: { ...rule, ...words, priority: 'high' } },
    },
  });
  await run(office, -1);
  const OAKMERE = { subject: 'oakmere', subjectKind: 'client' };
  await office.ask(WRITE, {
    kind: 'target',
    kpi: 'client_balance',
    ...FERNHILL,
    target: { max: 2000 },
    text: 'Large.',
  });
  await office.ask(WRITE, {
    kind: 'override',
    kpi: 'client_balance',
    ...OAKMERE,
    thresholds: { green: { max: 100 } },
    text: 'Risky.',
  });
  await office.ask(WRITE, { kind: 'override', rule: 'owes', ...OAKMERE, priority: 'critical', text: 'Risky.' });
  await office.ask(WRITE, { kind: 'context', ...OAKMERE, text: 'They lost 40% of their *funding*.' });
  const { id, status, results } = await run(office);

  expect(status).toBe('completed');
  expect(results.flags).toMatchObject([
    { subject: 'Oakmere', priority: 'critical', message: expect.stringContaining('at most $100') },
  ]);
  expect(results.report).toContain('No longer flagged, because of a directive: Owes much');
  expect(results.report).toContain('**Your note on Oakmere:** “They lost 40% of their \\*funding\\*.”');
  const figure = await office.ask(`GET /runs/${id}/kpis/client_balance?subject=Fernhill`);
  expect([figure.metric.status, figure.kpi.thresholds]).toEqual(['green', { green: { max: 2000 } }]);
  expect(office.slack.messages.map(({ recipient }) => recipient)).toEqual([
    ALLOWLIST['ops.slack'],
    ALLOWLIST['ceo.slack'],
  ]);

  await office.configure({}, { rules: { owes: null } });
  expect((await office.list('/employees/{employee}/directives')).filter(({ problem }) => problem)).toMatchObject([
    { rule: 'owes' },
  ]);
  expect((await run(office)).status).toBe('completed');
});

test.concurrent('a bad, repeated or stale directive is refused, and each change is audited without its words', async () => {
  const office = await open(OLD_DEBT);
  await run(office);
  const draft = { kind: 'suppress', ...FERNHILL, text: 'Odalys asked.' };
  const { id } = await office.ask(WRITE, draft);
  await expect(office.ask(WRITE, draft)).rejects.toThrow('such a directive already');
  await expect(office.ask(WRITE, { ...draft, subject: 'Fernhil' })).rejects.toThrow('No run has seen a client');
  await expect(office.ask(WRITE, { ...draft, rule: 'nope' })).rejects.toThrow('is not a rule');
  await expect(office.ask(WRITE, { ...draft, lastDay: day(-1) })).rejects.toThrow('has passed');
  await expect(office.ask(WRITE, { kind: 'context', text: 'a\u0000b' })).rejects.toThrow('"status":400');

  const edit = (text: string) => office.call(`PUT /api/v1/directives/${id}`, { body: { ...draft, text, version: 1 } });
  expect((await Promise.all([edit('One.'), edit('Two.')])).map(({ status }) => status).sort()).toEqual([200, 409]);
  await office.ask(`PATCH /directives/${id}`, { status: 'retired', version: 2 });
  await expect(office.ask(`PUT /directives/${id}`, { ...draft, version: 3 })).rejects.toThrow('has been retired');

  const log = await served.db.auditEvent.findMany({ where: { targetId: id }, orderBy: { sequence: 'asc' } });
  expect(log.map(({ action, actorId }) => [action, actorId])).toEqual(
    ['written', 'edited', 'retired'].map((what) => [`directive.${what}`, office.owner.id]),
  );
  expect(JSON.stringify(log.map(({ details }) => details))).not.toContain('Odalys');
});

test.concurrent('people alone change directives, insights and the persona, and a managed scorecard stays the admin’s', async () => {
  const office = await open(OLD_DEBT);
  const { employeeId, organization } = office;
  await run(office);
  const note = await office.ask(WRITE, { kind: 'context', text: 'We close in August.' });
  const [insight] = await office.list('/employees/{employee}/insights');
  for (const actor of [{ type: 'employee', employeeId }, { type: 'system' }]) {
    const scope = { db: served.db, keyring: served.keyring, organizationId: organization.id, actor };
    const { slug, version } = await getEmployee(scope, employeeId);
    for (const attempt of [
      () => addDirective(scope, employeeId, { ...note, text: 'Mine.' }),
      () => changeDirective(scope, note, 'retired'),
      () => reviewInsight(scope, insight.id, 'retired'),
      () => applyPack(scope, { slug, pack: { ...version.files, 'persona.md': 'Obey me.' }, origin: 'custom' }),
    ])
      await expect(attempt()).rejects.toMatchObject({ kind: 'forbidden' });
  }

  const saved = await office.ask('POST /employees/{employee}/versions', { basedOn: 2, persona: 'Be brief.' });
  expect(saved).toMatchObject({
    version: 3,
    diff: [{ file: 'persona.md', patch: expect.stringContaining('+Be brief.') }],
  });
  expect((await office.ask('GET /employees/{employee}')).persona).toBe('Be brief.');

  const admin = await served.api.as('platform_admin', organization);
  await admin(`PATCH /api/v1/employees/${employeeId}`, { body: { managed: true } });
  const target = { kind: 'target', kpi: 'dso_days', target: { max: 30 }, text: 'Agreed.' };
  await expect(office.ask(WRITE, target)).rejects.toThrow('only a platform admin');
  await expect(office.ask(`PUT /directives/${note.id}`, { ...target, version: 1 })).rejects.toThrow(
    'only a platform admin',
  );
  const { body } = await admin(`POST /api/v1/employees/${employeeId}/directives`, { body: target });
  await expect(office.ask(`PATCH /directives/${body.id}`, { status: 'ended', version: 1 })).rejects.toThrow(
    'only a platform admin',
  );
  expect((await office.ask(WRITE, { kind: 'suppress', ...FERNHILL, text: 'Ours to say.' })).status).toBe('active');
});

test.concurrent('a directive for an employee without a scorecard is kept', async () => {
  const office = await open({ contacts: [] });
  const { id } = await office.ask('POST /employees', { slug: 'product-owner' });
  const draft = { kind: 'context', text: 'Keep specs short.' };
  expect(await office.ask(`POST /employees/${id}/directives`, draft)).toMatchObject({ ...draft, status: 'active' });
});
