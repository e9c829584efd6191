import { expect, test } from 'vitest';
import { officesForFile } from '../support/offices.js';
import { until } from '../support/until.js';

const offices = officesForFile();

test('a request becomes a spec, an edited approval its stories, and a finished story a test plan', async () => {
  const teams = await offices.openTeams();
  const { product, qa, list, ask, model } = teams;
  const task = await teams.assign();
  expect(task).toMatchObject({ number: 1, status: 'assigned', provenance: null, assignee: { state: 'ai' } });

  const spec = await teams.held(task);
  expect(spec).toMatchObject({ type: 'spec', task: { id: task.id, status: 'in_review' } });
  expect(spec.intent).toBe('Posts the spec on #1 and creates 3 stories');
  expect(spec.trace.skills).not.toEqual([]);
  expect(await list('/tasks', { type: 'story' })).toEqual([]);

  const body = spec.payload.body.replace(/^### .*$/m, '### Export the ledger view');
  await teams.decide(spec, 'approve', { payload: { body } });
  const { children } = await teams.reaches(task, ({ status }) => status === 'done');
  expect(children).toHaveLength(3);
  expect((await list('/tasks', { teamId: product.id, status: 'backlog' })).map(({ id }) => id)).toEqual(
    children.map(({ id }) => id),
  );
  const story = await teams.get(children[0]);
  expect(story).toMatchObject({ title: 'Export the ledger view', type: 'story', parentId: task.id });
  expect(story.provenance).toMatchObject({ kind: 'employee', sourceTaskId: task.id, actionId: spec.id });
  expect(await teams.comments(task)).toMatchObject([{ kind: 'output', body, author: { kind: 'employee' } }]);

  await teams.patch(story, { status: 'done', version: story.version });
  const received = await until(async () => (await list('/tasks', { teamId: qa.id }))[0]);
  expect(received).toMatchObject({ type: 'test', title: story.title, assigneeSeatId: qa.seatId });
  expect(received.provenance).toMatchObject({
    kind: 'handoff',
    sourceTaskId: story.id,
    sourceTeam: { id: product.id },
  });
  const plan = await teams.held(received);
  expect(plan).toMatchObject({ type: 'test_plan', trace: { cause: 'handoff', memory: [] } });
  expect(plan.payload.body).toContain('Not run');

  // The edit is in Product's memory and in its next prompt. QA's prompt has the story, and nothing of the edit.
  const [lesson] = await list(`/teams/${product.id}/lessons`);
  expect(lesson).toMatchObject({ kind: 'edited', text: expect.stringContaining('Export the ledger view') });
  expect(await list(`/teams/${qa.id}/lessons`)).toEqual([]);
  const next = await teams.held(await teams.assign({ title: 'Customers want dark mode' }));
  expect(next.trace.memory).toEqual([
    { id: lesson.id, kind: 'recent', taskId: lesson.task.id, text: expect.any(String) },
  ]);
  expect(model.requests).toHaveLength(3);
  expect((await ask(`GET /runs/${next.run.id}`)).run).toMatchObject({ trigger: 'task', status: 'completed' });
});

test('of two edits of one version, one is saved and the other is told so', async () => {
  const teams = await offices.openTeams({ connected: false });
  const { id, version } = await teams.create();
  const edits = ['Ours', 'Theirs'].map((title) =>
    teams.call(`PATCH /api/v1/tasks/${id}`, { body: { title, version } }),
  );
  const replies = await Promise.all(edits);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await teams.get({ id })).toMatchObject({
    title: replies.find(({ status }) => status === 200).body.title,
    version: 2,
  });
  expect((await teams.call(`DELETE /api/v1/tasks/${id}`, { query: { version } })).status).toBe(409);
});
