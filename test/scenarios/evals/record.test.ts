import { expect, test } from 'vitest';
import { ableOwner, ended } from '../../support/eval-model.js';
import { startFakePresidio } from '../../support/fake-presidio.js';
import { officesForFile } from '../../support/offices.js';
import { replies } from '../../support/team-model.js';

const offices = officesForFile();
const linesOf = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const STRUCK = 'Customers copy rows by hand to use them in a spreadsheet.';

/** One spec is approved, one edited and one rejected. */
async function reviewed() {
  const teams = await offices.openTeams();
  teams.model.always(ableOwner);
  await teams.person('Marguerite Okonkwo');
  const drafts = [];
  for (const title of ['Export lists', 'Export for Marguerite Okonkwo', 'Export everything'])
    drafts.push(await teams.held(await teams.assign({ title, body: 'Write to m.okonkwo@client.example about it.' })));
  const [approved, edited, rejected] = drafts;
  const body = edited.draft.body.replace(STRUCK, 'Marguerite Okonkwo retypes every row.');
  await teams.decide(approved);
  await teams.decide(edited, 'approve', { payload: { body } });
  await teams.decide(rejected, 'reject', { note: 'Ask Marguerite Okonkwo first.' });
  await teams.idle();
  return { ...teams, approved, edited, rejected, employee: `/employees/${teams.product.employee.id}` };
}

test('each decision is an example that can join the pack, and live runs are scored by employee and by skill', async () => {
  const teams = await reviewed();
  const { ask, list, employee, approved, edited, rejected, model } = teams;
  const examples = await list(`${employee}/examples`);
  expect(examples.map(({ label }) => label)).toEqual(['rejected', 'edited', 'approved']);

  const { total, days, lowest } = await ask('GET /quality', undefined, undefined, {
    query: { employeeId: teams.product.employee.id },
  });
  const distance = examples[1].editDistance;
  const kept = 1 - distance / (edited.draft.subject.length + edited.draft.body.length);
  expect(total).toMatchObject({ runs: 3, decided: 3, editDistance: distance / 2, dollars: null });
  expect([total.approvalRate, total.score]).toEqual([expect.closeTo(2 / 3), expect.closeTo((1 + kept) / 3)]);
  expect(total.tokens * total.seconds).toBeGreaterThan(0);
  const { runId } = await teams.db.taskRun.findFirstOrThrow({ where: { taskId: rejected.task.id } });
  expect([days.length, lowest[0]]).toMatchObject([1, { runId, score: 0, task: '#3 Export everything' }]);
  const runsOf = async (skillId: string) =>
    (await ask('GET /quality', undefined, undefined, { query: { skillId } })).total.runs;
  expect([await runsOf('write-spec'), await runsOf('groom-backlog')]).toEqual([3, 0]);

  for (const { id } of [approved, edited, rejected]) await ask(`PUT /examples/${id}`, {});
  await teams.patch({ id: approved.task.id }, { title: 'Renamed since' });
  const run = async () => {
    const { status, results } = await ended(teams, (await ask(`POST ${employee}/evaluations`)).id);
    return [status, ...results.filter(({ origin }) => origin === 'example').map(({ reasons }) => reasons.join())];
  };
  expect(await run()).toEqual([
    'passed',
    expect.stringContaining('nearly the same'),
    expect.stringContaining(STRUCK),
    '',
  ]);
  expect(model.requests.some(({ text }) => text.includes('Renamed since'))).toBe(false);

  await ask(`DELETE /examples/${approved.id}`);
  const better = replies.spec({ problem: 'Rows are retyped.', stories: ['Save a list as a file'] });
  model.always((request) => (request.text.includes('about it.') ? better : ableOwner(request)));
  expect(await run()).toEqual(['passed', '', '']);
});

test('the export is masked, audited, within the teams of whoever asks, without chats, and all or nothing', async () => {
  const teams = await reviewed();
  const { call, ask, list, db, organization, edited } = teams;
  const { id } = await ask(`POST ${teams.employee}/questions`, { text: 'A private matter' });
  await teams.idle();
  const chat = await db.action.updateMany({
    where: { type: 'reply', revision: { runId: id } },
    data: { editDistance: 0 },
  });
  expect(chat.count).toBe(1);

  const { text, headers } = await call('GET /api/v1/reviews/export');
  const lines = linesOf(text);
  expect(headers.get('Content-Type')).toContain('application/x-ndjson');
  expect(lines.map(({ label }) => label)).toEqual(['rejected', 'edited', 'approved']);
  expect(text).not.toMatch(/Marguerite|Okonkwo|client\.example|private matter/i);
  const { input, draft, edit } = lines[1];
  const name = draft.subject.replace('Export for ', '');
  expect([input[1].content, draft.body, edit.body]).toEqual(
    [name, STRUCK, `${name} retypes`].map((each) => expect.stringContaining(each)),
  );
  expect(await list('/audit', { action: 'reviews.exported' })).toMatchObject([
    { teamId: teams.product.id, after: { decisions: 3 } },
  ]);

  const other = await teams.person('Other Lead', 'team_owner', teams.qa.id);
  expect((await other('GET /api/v1/reviews/export', { query: { employeeId: edited.employee.id } })).text).toBe('');
  expect((await call('GET /api/v1/reviews/export', { query: { to: '2020-01-01' } })).text).toBe('');
  expect(
    (await call('GET /api/v1/reviews/export', { query: { from: '2021-01-01', to: '2020-01-01' } })).body.detail,
  ).toContain('before it begins');
  const command = () => offices.served.deployment.cadre(['export'], { env: { CADRE_ORG: organization.slug } });
  expect(await command()).toMatchObject({ code: 0, stdout: expect.stringContaining(JSON.stringify(lines[1])) });

  const presidio = await startFakePresidio();
  await presidio.close();
  await db.redactionSettings.create({
    data: { organizationId: organization.id, settings: { presidioUrl: presidio.url } },
  });
  expect(await call('GET /api/v1/reviews/export')).toMatchObject({
    status: 503,
    body: { detail: expect.stringContaining('nothing was exported') },
  });
  expect(await list('/audit', { action: 'reviews.exported' })).toHaveLength(2);
});

test("an analyst's approved brief pins that day's ratings, and a rejected flag must not be raised again", async () => {
  const office = await offices.open({ debts: [['Fernhill', 1200, 100]] });
  const { ask } = office;
  for (const type of ['brief', 'flag']) await office.grant(type, 'approval');
  await office.run();
  const [[brief], [flag]] = [await office.actions('brief'), await office.actions('flag')];
  await office.decide(brief);
  await office.decide(flag, 'reject');
  for (const { id } of [brief, flag]) await ask(`PUT /examples/${id}`, {});
  const problems = async () => (await ended(office, (await ask('POST /employees/{employee}/evaluations')).id)).problems;
  expect(await problems()).toEqual([
    `“High: Old debts (Fernhill)”: The flag receivable_91_plus/Fernhill was raised, and must not be.`,
  ]);

  await office.configure({}, { rules: { receivable_91_plus: null } });
  expect(await problems()).toContain(
    `“${(await office.receipt(brief)).draft.subject}”: The flag receivable_91_plus/Fernhill was not raised.`,
  );
  expect((await ask('POST /employees/{employee}/evals/updates', { basedOn: 3 })).updated).toContain(
    `example/${brief.id}`,
  );
  expect(await problems()).toEqual([]);

  const { text } = await office.call('GET /api/v1/reviews/export');
  expect(
    linesOf(text)
      .map(({ type }) => type)
      .sort(),
  ).toEqual(['brief', 'flag']);
  expect(text).not.toMatch(/Fernhill/i);
});

test('work in shadow can join the pack, and is no decision in the export or the charts', async () => {
  const office = await offices.open({ debts: [['Fernhill', 1200, 100]], shadow: true });
  const { ask } = office;
  await office.run();
  const brief = (await office.list('/employees/{employee}/examples')).find(({ type }) => type === 'brief');
  expect(brief).toMatchObject({ label: 'shadow', decidedAt: null, inPack: false });
  await ask(`PUT /examples/${brief.id}`, {});
  const problems = async () => (await ended(office, (await ask('POST /employees/{employee}/evaluations')).id)).problems;
  expect(await problems()).toEqual([]);
  await office.configure({}, { rules: { receivable_91_plus: null } });
  expect(await problems()).toContain(`“${brief.subject}”: The flag receivable_91_plus/Fernhill was not raised.`);

  expect((await office.call('GET /api/v1/reviews/export')).text).toBe('');
  expect(JSON.stringify(await ask(`GET /quality?employeeId=${office.employeeId}`))).not.toMatch(/"approvalRate":\d/);
});
