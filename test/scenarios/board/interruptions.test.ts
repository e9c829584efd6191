import { expect, test } from 'vitest';
import { startSweeping } from '../../../api/orchestration/schedules.js';
import { agentWorkflowId, holdWorkflowId } from '../../../domain/work.js';
import { officesForFile } from '../../support/offices.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const { served, after } = offices;

const TAKINGS = {
  reassigned: async (teams, task) => teams.patch(task, { assigneeSeatId: (await teams.person('Ada Byron')).seatId }),
  deleted: (teams, task) => teams.ask(`DELETE /tasks/${task.id}`),
  finished: (teams, task) => teams.patch(task, { status: 'done' }),
  'left with a person': async (teams) =>
    teams.ask(`POST /employees/${teams.product.employee.id}/departure`, { successorId: teams.owner.id }),
};

async function expectNoTrace(teams, actions: string[]) {
  await teams.idle();
  expect((await teams.list('/actions')).map(({ status }) => status)).toEqual(actions);
  expect(await teams.list('/tasks', { type: 'story' })).toEqual([]);
  expect(await teams.list('/inbox', { kind: 'approval,alert,input,dead_letter' })).toEqual([]);
  expect(await teams.db.comment.count({ where: { organizationId: teams.organization.id } })).toBe(0);
}

test.each(Object.entries(TAKINGS))('a task that is %s leaves no action, at whatever moment', async (_, take) => {
  const calling = await offices.openTeams();
  calling.model.script({ hold: true });
  const task = await calling.assign();
  await until(calling.model.holding);
  const { work } = await calling.get(task);
  expect(work.state).toBe('working');
  await take(calling, task);
  await until(() => calling.model.holding() === 0); // The request is given up, not waited out.
  const { revisionId } = await served.db.run.findUniqueOrThrow({ where: { id: work.runId } });
  await served.temporal.workflow.result(agentWorkflowId(revisionId));
  expect((await calling.ask(`GET /runs/${work.runId}`)).run.status).toBe('cancelled');
  await expectNoTrace(calling, []);

  const checked = await offices.openTeams();
  const taken = new Promise((resolve) => {
    after.checkAnswer = async () => resolve(await take(checked, (await checked.list('/tasks'))[0]));
  });
  await checked.assign();
  await taken;
  delete after.checkAnswer;
  await expectNoTrace(checked, []);

  const waiting = await offices.openTeams();
  const held = await waiting.held(await waiting.assign());
  await take(waiting, held.task);
  expect(await served.temporal.workflow.result(holdWorkflowId(held.id))).toBe('void');
  await expectNoTrace(waiting, ['void']);

  const approved = await offices.openTeams();
  const spec = await approved.held(await approved.assign());
  await offices.withoutWorker(async () => {
    await approved.decide(spec);
    await take(approved, spec.task);
  });
  await expectNoTrace(approved, ['void']);
});

test('without a model a task says that it waits, and starts once one is connected', async () => {
  const teams = await offices.openTeams({ connected: false });
  const task = await teams.assign();
  expect(task.work).toMatchObject({ state: 'waiting_for_model', message: expect.stringContaining('Models page') });
  const { conversationId, runId } = await teams.ask(`POST /employees/${teams.product.employee.id}/questions`, {
    text: 'Hello?',
  });
  await until(async () => (await teams.ask(`GET /runs/${runId}`)).run.finishedAt);
  expect((await teams.ask(`GET /conversations/${conversationId}`)).exchanges[0].answer).toContain('needs a model');
  expect(await teams.get(task)).toMatchObject({ status: 'assigned', version: 1 });

  await teams.connect();
  expect((await teams.held(task)).run.id).toBe(task.work.runId);
});

test.each([
  ['paused', (teams, paused) => teams.ask(`PUT /employees/${teams.product.employee.id}/pause`, { paused })],
  ['halted', (teams, halted) => teams.ask('PUT /kill-switch', { halted })],
])('a %s employee costs nothing, and loses no task', async (state, stop) => {
  const teams = await offices.openTeams();
  const { model } = teams;
  model.script({ hold: true });
  const begun = await teams.assign();
  await until(model.holding);
  await stop(teams, true);
  const later = await teams.assign({ title: 'Customers want dark mode' });
  await teams.say(later, '@Product Owner hello?');
  for (const task of [begun, later])
    expect(await teams.reaches(task, ({ work }) => work.state === state)).toMatchObject({ status: 'assigned' });
  expect([model.requests.length, model.holding()]).toEqual([1, 0]);

  await stop(teams, false);
  await teams.idle();
  expect((await teams.list('/approvals', { status: 'pending' })).map(({ task }) => task.number).sort()).toEqual([1, 2]);
  expect(await teams.list('/inbox', { kind: 'alert' })).toEqual([]);
});

test('a task and its work are shown as of one moment, whatever commits between their queries', async () => {
  const teams = await offices.openTeams({ connected: false });
  const task = await teams.assign();
  const readers = [
    () => teams.get(task),
    async () => (await teams.list('/tasks'))[0],
    async () => (await teams.ask(`GET /teams/${task.teamId}/board`)).columns.flatMap(({ items }) => items)[0],
  ];
  let shown = [];
  await offices.withoutWorker(async () => {
    await served.db.$transaction(async (tx) => {
      await tx.$executeRaw`LOCK "Delivery"`; // Read with the work, and so after the task.
      shown = readers.map((read) => read());
      const waiting = () => tx.$executeRaw`SELECT FROM pg_locks WHERE NOT granted AND relation = '"Delivery"'::regclass
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
      await until(async () => (await waiting()) >= readers.length);
      await tx.task.update({ where: { id: task.id }, data: { status: 'in_progress' } });
      await tx.runRevision.updateMany({ where: { runId: task.work.runId }, data: { status: 'running' } });
    });
  });
  const states = (cards) => cards.map(({ status, work }) => [status, work.state]);
  expect(states(await Promise.all(shown))).toEqual(Array(3).fill(['assigned', 'waiting_for_model']));
  expect(states([await teams.get(task)])).toEqual([['in_progress', 'working']]);
});

test('an approval waits out the kill switch, and a dial turned down meanwhile stops it', async () => {
  const teams = await offices.openTeams();
  const task = await teams.assign();
  const spec = await teams.held(task);
  await teams.ask('PUT /kill-switch', { halted: true });
  await teams.decide(spec);
  expect(await teams.get(task)).toMatchObject({ children: [], work: { state: 'halted' } });
  await teams.ask(`PUT /employees/${teams.product.employee.id}/dial`, { dial: 'shadow' });
  await teams.ask('PUT /kill-switch', { halted: false });
  await teams.idle();
  expect(await teams.get(task)).toMatchObject({ status: 'assigned', children: [], work: { state: 'failed' } });
});

test('an employee works on three tasks at a time, and gets through them all', async () => {
  const teams = await offices.openTeams();
  const { model } = teams;
  model.script(...Array(3).fill({ hold: true, text: 'Not JSON' }));
  for (let count = 0; count < 7; count++) await teams.assign({ title: `Wish ${count}` });
  await until(() => model.holding() === 3);
  const states = (await teams.list('/tasks')).map(({ work }) => work.state);
  expect(states).toEqual([...Array(4).fill('queued'), ...Array(3).fill('working')]);
  model.release();
  await teams.idle();
  expect(await teams.list('/approvals', { status: 'pending' })).toHaveLength(7);
});

test('a provider that refuses leaves the task with its reason, until it is given to somebody else', async () => {
  const teams = await offices.openTeams();
  teams.model.always({ status: 400 });
  const task = await teams.reaches(await teams.assign(), ({ work }) => work.state === 'failed');
  expect(task).toMatchObject({ status: 'assigned', work: { message: expect.stringMatching(/could not finish\. \w/) } });
  await teams.patch(task, { assigneeSeatId: null });
  expect(await teams.get(task)).toMatchObject({ status: 'backlog', work: null });
  expect((await teams.list('/inbox')).map(({ alert }) => alert.kind)).not.toContain('task_failed');
});

test('an outage puts a task off rather than fail it, and the sweep takes it up when it is due', async () => {
  const teams = await offices.openTeams();
  teams.model.script(...Array(3).fill({ status: 503 }));
  const task = await teams.reaches(await teams.assign(), ({ work }) => work.state === 'retrying');
  await teams.create(); // Starts whatever is due, which this is not.
  expect([task.status, await teams.list('/inbox'), teams.model.requests.length]).toEqual(['assigned', [], 3]);
  await served.db.taskRun.update({ where: { runId: task.work.runId }, data: { dueAt: new Date() } });
  await startSweeping(served);
  expect((await teams.held(task)).run.id).toBe(task.work.runId);
});
