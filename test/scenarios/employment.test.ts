import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { scheduleIdOf, startSweeping, sweepScheduleId } from '../../api/orchestration/schedules.js';
import { WEEKDAYS } from '../../domain/calendar.js';
import { PAUSED } from '../../store/staff/pause.js';
import { AGENCY } from '../support/agency.js';
import { startFakeModel } from '../support/fake-model.js';
import type { Office } from '../support/office.js';
import { officesForFile } from '../support/offices.js';
import { teamReply } from '../support/team-model.js';
import { until } from '../support/until.js';

const { served, open } = officesForFile();
const OWED = {
  ...{ title: 'Much is owed', kpi: 'ar_total', when: 'ar_total > 1000', priority: 'low' },
  ...{ message: 'Receivables are {ar_total}.', next: 'Look at them.' },
};

async function refused({ call }: Office, endpoint: string, body?: unknown) {
  const reply = await call(endpoint.replace(' /', ' /api/v1/'), { body });
  return `${reply.status} ${reply.body?.detail}`;
}

async function connectModel(office: Office) {
  const model = await startFakeModel({ reply: teamReply });
  onTestFinished(model.close);
  return { ...model, id: (await office.connectModel(model)).id };
}

function upload({ ask }: Office, employeeId: string) {
  const form = new FormData();
  form.set('file', new File(['term,meaning\nexport,a download\n'], 'glossary.csv'));
  return ask(`POST /employees/${employeeId}/attachments`, form);
}

const seatsOf = async ({ list }: Office, teamId: string) =>
  (await list('/teams')).find(({ id }) => id === teamId).seats;

// The tests say when it sweeps.
beforeAll(async () => {
  await startSweeping(served);
  await served.temporal.schedule.getHandle(sweepScheduleId(served.taskQueue)).pause();
});

test('a hire sets identity, skills, documents, model and dial together, or leaves the seat open', async () => {
  const office = await open({ shadow: true });
  const { ask, list } = office;
  const { teamId } = await ask('GET /employees/{employee}');
  const [model, file] = [await connectModel(office), await upload(office, office.employeeId)];
  const seat = await ask(`POST /teams/${teamId}/seats`, { role: 'Product lead' });
  const terms = {
    ...{ slug: 'product-owner', seatId: seat.id, name: 'Nova Park', persona: 'Be brief.', skills: ['write-spec'] },
    ...{ documentIds: [file.id], models: { reasoning: model.id }, dial: 'draft_only' },
  };
  const attempt = (more: object) => refused(office, 'POST /employees', { ...terms, ...more });
  expect(await attempt({ dial: 'gated' })).toMatch(/^409 Its training has 7 days left/);
  expect(await attempt({ documentIds: [seat.id] })).toMatch(/^400 .* own team's files/);
  expect(await attempt({ models: { fast: seat.id } })).toMatch(/^400 .* allowlist/);
  expect(await attempt({ skills: ['juggle'] })).toMatch(/^400 .*juggle/);
  expect(await attempt({ slug: 'astronaut' })).toMatch(/^400 There is no role/);
  expect((await seatsOf(office, teamId))[1]).toMatchObject({ role: 'Product lead', state: 'open', employee: null });

  const replies = await Promise.all([attempt({}), attempt({})]);
  expect(replies.map((reply) => reply.slice(0, 3)).sort()).toEqual(['201', '409']);
  const [, hired] = await seatsOf(office, teamId);
  expect(hired).toMatchObject({ id: seat.id, role: 'product-owner', state: 'ai' });
  const path = `/employees/${hired.employee.id}`;
  const profile = await ask(`GET ${path}`);
  expect(profile).toMatchObject({
    name: 'Nova Park',
    monogram: 'NP',
    persona: 'Be brief.',
    analyzes: false,
    version: 1,
    nextRuns: [],
  });
  expect(profile.skills.filter(({ on }) => on).map(({ id }) => id)).toEqual(['write-spec']);
  expect(await list(`${path}/documents`)).toEqual([{ id: file.id, name: 'glossary.csv' }]);
  expect((await list('/model-assignments'))[1].assignment).toEqual({ reasoning: model.id });
  expect(await ask(`GET ${path}/autonomy`)).toMatchObject({
    dial: 'draft_only',
    types: [{ type: 'spec' }, { type: 'write_up' }],
  });
});

test('a role is hired many times, and one with no scorecard is refused an analysis', async () => {
  const office = await open({ shadow: true });
  const first = await office.ask('POST /employees', { slug: 'qa' });
  expect((await office.ask('POST /employees', { slug: 'qa' })).id).toBe(first.id);
  const second = await office.ask('POST /employees', { slug: 'qa', teamId: first.teamId });
  expect(second).toMatchObject({ slug: 'qa-2', name: 'QA Engineer 2', monogram: 'QA' });
  expect((await office.list('/candidates')).map(({ slug }) => slug)).toEqual(['product-owner', 'project-manager']);

  expect(await refused(office, `POST /employees/${first.id}/runs`, {})).toMatch(/^400 QA Engineer has no scorecard/);
  expect(await office.ask(`GET /employees/${first.id}/today`)).toMatchObject({ latest: null, results: null });
  const { code, stderr } = await served.deployment.cadre(['analyze', AGENCY, '--employee', 'qa'], {
    env: { CADRE_ORG: office.organization.slug },
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining('has no scorecard')]);
});

test('a paused analyst makes no run and no model call, and owes nothing when it is resumed', async () => {
  const office = await open({ contacts: [], edits: { schedule: { time: '07:00', days: WEEKDAYS } } });
  const { ask, employeeId } = office;
  const model = await connectModel(office);
  const schedule = served.temporal.schedule.getHandle(scheduleIdOf(employeeId));
  const runs = () => served.db.run.count({ where: { employeeId } });
  await ask('PUT /employees/{employee}/pause', { paused: true });
  await office.scheduledSince(3);
  expect((await schedule.describe()).state.paused).toBe(true);

  await schedule.trigger();
  const { action } = await until(async () => (await schedule.describe()).info.recentActions[0]);
  await served.temporal.workflow.result(action.workflow.workflowId);
  await office.sweep();
  expect(await refused(office, `POST /employees/${employeeId}/runs`, {})).toBe(`409 ${PAUSED}`);
  expect(await refused(office, `POST /employees/${employeeId}/questions`, { text: 'Cash?' })).toBe(`409 ${PAUSED}`);
  const asked = await served.deployment.cadre(['ask', 'Cash?'], { env: { CADRE_ORG: office.organization.slug } });
  expect(asked.stderr).toContain(PAUSED);
  expect((await served.api.nobody()('GET /freshz')).status).toBe(200);

  await ask('PUT /employees/{employee}/pause', { paused: false });
  expect((await schedule.describe()).state.paused).toBe(false);
  await office.sweep();
  expect([await runs(), model.requests.length, await office.list('/inbox')]).toEqual([0, 0, []]);
  await office.run();
  expect(model.requests.length).toBeGreaterThan(0);
});

test('an analyst that is let go keeps its history, leaves nothing waiting, and is not hired again in passing', async () => {
  const office = await open({ edits: { rules: { owed: OWED } } });
  const { ask, list, employeeId } = office;
  const run = await office.run();
  await ask('POST /employees/{employee}/questions', { text: 'A private question' });
  const [held] = await office.pending();
  expect(await served.db.breach.count({ where: { employeeId, closedOn: null } })).toBeGreaterThan(0);

  const { teamId, seatId } = await ask('POST /employees/{employee}/departure', { successorId: office.owner.id });
  expect(await seatsOf(office, teamId)).toEqual([{ id: seatId, role: 'Ops Analyst', state: 'human', employee: null }]);
  expect(await office.receipt(held)).toMatchObject({ status: 'void' });
  expect(await served.db.breach.count({ where: { employeeId, closedOn: null } })).toBe(0);
  await expect(served.temporal.schedule.getHandle(scheduleIdOf(employeeId)).describe()).rejects.toThrow(/not found/i);
  expect(await list('/employees/{employee}/history')).toMatchObject([{ id: run.id, status: 'completed', task: null }]);
  expect((await ask(`GET /runs/${run.id}`)).results).not.toBeNull();

  await office.owe([['Fernhill', 900, 20]]);
  expect(await list('/employees')).toEqual([]);
  const changes = {
    'PUT pause': { paused: false },
    'PUT dial': { dial: 'gated' },
    'PUT models': {},
    'POST departure': {},
    'PUT documents': { documentIds: [] },
    'POST versions': { basedOn: 2, name: 'Back' },
  };
  for (const [endpoint, body] of Object.entries(changes))
    expect(await refused(office, endpoint.replace(' ', ` /employees/${employeeId}/`), body)).toMatch(
      /^409 Ops Analyst has left/,
    );
});

test("the next hire takes the seat's tasks, and none of its dial, models or documents", async () => {
  const office = await open({ shadow: true });
  const { ask, list } = office;
  const model = await connectModel(office);
  const team = await ask('POST /teams', { name: 'Product' });
  const first = await ask('POST /employees', {
    slug: 'product-owner',
    teamId: team.id,
    dial: 'draft_only',
    models: { reasoning: model.id },
  });
  await ask(`PUT /employees/${first.id}/documents`, { documentIds: [(await upload(office, first.id)).id] });
  const task = await ask('POST /tasks', {
    teamId: team.id,
    title: 'Export',
    type: 'spec',
    assigneeSeatId: first.seatId,
  });
  await until(async () => (await office.pending())[0]);
  const seat = async (as = office.call) =>
    (await as('GET /api/v1/chart')).body.divisions[0].offerings[0].teams.at(-1).seats[0];
  expect((await seat()).employee).toMatchObject({ dial: 'draft_only', waiting: 1, spend: { calls: 1 } });
  const member = await served.api.as('member', office.organization, team.id);
  expect((await seat(member)).employee.spend).toBeNull();
  expect((await member(`GET /api/v1/employees/${first.id}/history`)).body.items[0].spend).toBeNull();

  await ask(`POST /employees/${first.id}/departure`, {});
  expect(await list(`/employees/${first.id}/history`)).toMatchObject([
    { cause: 'assigned', task: { title: 'Export' }, actions: [{ status: 'void' }], spend: { calls: 1 } },
  ]);
  const next = await ask('POST /employees', { slug: 'product-owner', seatId: first.seatId });
  expect((await seat()).employee).toMatchObject({
    slug: 'product-owner-2',
    name: 'Product Owner',
    dial: 'shadow',
    waiting: 0,
  });
  expect(await list(`/employees/${next.id}/documents`)).toEqual([]);
  expect((await list('/model-assignments')).at(-1).assignment).toEqual({});
  await until(async () => (await list(`/employees/${next.id}/history`))[0]?.status === 'completed');
  expect((await ask(`GET /tasks/${task.id}`)).assignee).toMatchObject({ seatId: first.seatId, employeeId: next.id });
});
