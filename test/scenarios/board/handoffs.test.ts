import { expect, test } from 'vitest';
import { startSweeping } from '../../../api/orchestration/schedules.js';
import { handoffWorkflowId } from '../../../domain/work.js';
import { updateTask } from '../../../store/board/tasks.js';
import { officesForFile } from '../../support/offices.js';
import { replies } from '../../support/team-model.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const { served, after } = offices;
const story = { type: 'story', title: 'Export a report' };

/** With no model, so that people do all the work. */
async function open(link = {}) {
  const teams = await offices.openTeams({ connected: false, link });
  const settled = () =>
    until(
      async () => !(await teams.list('/handoffs')).some(({ status }) => status === 'emitted' || status === 'accepted'),
    );
  const received = async () => (await settled()) && teams.list('/tasks', { teamId: teams.qa.id });
  const storms = async () => (await teams.list('/inbox')).filter(({ alert }) => alert?.kind === 'handoffs_stopped');
  return { ...teams, settled, received, storms };
}

test('a story that is done twice, at once and again later, is received once, and other types not at all', async () => {
  const { create, patch, received, get } = await open();
  const task = await create(story);
  await Promise.all([patch(task, { status: 'done' }), patch(task, { status: 'done' })]);
  await received();
  await patch(task, { status: 'in_progress' });
  await patch(task, { status: 'done' });
  await create({ type: 'spec', status: 'done' });
  const tasks = await received();
  expect(tasks).toMatchObject([{ provenance: { sourceTaskId: task.id }, work: { state: 'waiting_for_model' } }]);
  expect((await get(task)).handoffs).toMatchObject([{ status: 'received', taskId: tasks[0].id }]);
});

test('a reply that is lost after the task was made does not make another', async () => {
  const { create, list, received } = await open();
  let attempts = 0;
  after.receiveHandoff = () => {
    if (++attempts === 1) throw new Error('Cut off');
  };
  await create({ ...story, status: 'done' });
  expect(await served.temporal.workflow.result(handoffWorkflowId((await list('/handoffs'))[0].id))).toBe('received');
  delete after.receiveHandoff;
  expect([attempts, (await received()).length]).toEqual([2, 1]);
});

test("triage waits for the receiving team's owner, who accepts or declines once", async () => {
  const teams = await open({ intake: 'triage' });
  const { create, list, qa } = teams;
  const [lead, tester, sender] = [
    await teams.person('Ada Byron', 'team_owner', qa.id),
    await teams.person('Bo Lindqvist', 'member', qa.id),
    await teams.person('Cy Okafor', 'team_owner'),
  ];
  const sources = [];
  for (const title of ['Wanted', 'Unwanted', 'Deleted'])
    sources.push(await create({ ...story, title, status: 'done' }));
  expect(await teams.received()).toEqual([]);
  await teams.ask(`DELETE /tasks/${sources[2].id}`);
  await teams.patch(sources[0], { title: 'Rewritten since', body: 'Rewritten since' });
  expect(JSON.stringify(await list('/handoffs', {}, tester))).not.toContain('Rewritten');
  const [wanted, unwanted, ...rest] = await list('/inbox', {}, lead);
  expect([
    wanted.handoff.source.title,
    rest,
    await list('/inbox', {}, tester),
    await list('/inbox', {}, sender),
  ]).toEqual(['Wanted', [], [], []]);

  const decide = ({ id }, decision, as = lead) =>
    as(`POST /api/v1/handoffs/${id}/decision`, { body: { decision, note: 'Not ours.' } });
  expect((await decide(wanted, 'accept', sender)).status).toBe(403);
  const both = await Promise.all([decide(wanted, 'accept'), decide(wanted, 'accept')]);
  expect(both.map(({ status }) => status).sort()).toEqual([200, 409]);
  await decide(unwanted, 'decline');
  expect(await served.temporal.workflow.result(handoffWorkflowId(unwanted.id))).toBe('declined');
  expect(await teams.received()).toMatchObject([{ title: 'Wanted' }]);
  expect((await teams.get(sources[1])).handoffs).toMatchObject([{ status: 'declined', reason: 'Not ours.' }]);
});

test('two teams of employees that always hand back stop at the limit, with one item in the inbox', async () => {
  const teams = await offices.openTeams({ dial: 'autonomous', baseline: true });
  const { product, qa, ask, list, model } = teams;
  for (const [from, to] of [
    [product, qa],
    [qa, product],
  ]) {
    const link = { carries: 'release', creates: 'release', intake: 'auto', assigneeSeatId: to.seatId };
    await ask('POST /team-links', { ...link, fromTeamId: from.id, toTeamId: to.id });
    await ask(`PUT /employees/${to.employee.id}/grants/write_up`, { tier: 'auto' });
  }
  model.always(replies.writeUp('Over to you.'));
  await teams.assign({ type: 'release' });
  await teams.idle();
  expect((await list('/handoffs')).map(({ status }) => status)).toEqual(['stopped', ...Array(4).fill('received')]);
  expect([(await list('/tasks')).length, model.requests.length]).toEqual([5, 5]);
  expect(await list('/inbox')).toMatchObject([
    { alert: { kind: 'handoffs_stopped', message: expect.stringContaining('circle') } },
  ]);

  // A person may let it go on, and it is stopped again.
  const [stopped] = await list('/handoffs', { waiting: 'true' });
  await ask(`POST /handoffs/${stopped.id}/decision`, { decision: 'accept' });
  await teams.idle();
  expect([(await list('/tasks')).length, (await list('/inbox')).length]).toEqual([9, 1]);
});

test('work that is handed down a long line of teams stops at the hop limit', async () => {
  const teams = await open();
  const { ask, list, patch } = teams;
  const line = [teams.product.id];
  for (let hop = 0; hop < 10; hop++) {
    line.push((await ask('POST /teams', { name: `Team ${hop}` })).id);
    await ask('POST /team-links', {
      fromTeamId: line[hop],
      toTeamId: line[hop + 1],
      carries: 'review',
      creates: 'review',
      intake: 'auto',
    });
  }
  for (let task = await teams.create({ type: 'review' }); task; [task] = await list('/tasks', { status: 'backlog' })) {
    await patch(task, { status: 'done' });
    await teams.settled();
  }
  expect(await list('/tasks')).toHaveLength(9);
  expect(await teams.storms()).toMatchObject([
    { alert: { teamId: line[9], message: expect.stringContaining('8 times') } },
  ]);
});

test('a flood is stopped at the rate of its link, with one item in the inbox, and nothing is lost', async () => {
  const teams = await open({ perHour: 3 });
  await Promise.all(Array.from({ length: 8 }, () => teams.create({ ...story, status: 'done' })));
  expect([(await teams.received()).length, (await teams.storms()).length]).toEqual([3, 1]);
  for (const { id } of await teams.list('/handoffs', { waiting: 'true' }))
    await teams.ask(`POST /handoffs/${id}/decision`, { decision: 'accept' });
  expect([(await teams.received()).length, await teams.storms()]).toEqual([8, []]);
});

test('the sweep starts a handoff and a run whose starts were lost', async () => {
  const teams = await offices.openTeams();
  const [done, assigned] = [await teams.create(story), await teams.create()];
  await updateTask(teams.scope, done.id, { status: 'done' });
  await updateTask(teams.scope, assigned.id, { assigneeSeatId: teams.product.seatId });
  await startSweeping(served);
  await teams.idle();
  expect((await teams.list('/approvals', { status: 'pending' })).map(({ type }) => type).sort()).toEqual([
    'spec',
    'test_plan',
  ]);
});
