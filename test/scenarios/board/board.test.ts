import { expect, test } from 'vitest';
import { erasePerson } from '../../../store/people/erasure.js';
import { officesForFile } from '../../support/offices.js';

const offices = officesForFile();
const titles = (cards) => cards.map(({ title }) => title);

test('cards keep the order that people give them, however often one gap is split', async () => {
  const { create, patch, list, product } = await offices.openTeams({ connected: false });
  const [c, b, a] = [await create({ title: 'C' }), await create({ title: 'B' }), await create({ title: 'A' })];
  const column = async (status = 'backlog') => titles(await list('/tasks', { teamId: product.id, status }));
  expect(await column()).toEqual(['A', 'B', 'C']);
  for (let round = 0; round < 60; round++) await patch(round % 2 ? b : c, { afterId: a.id });
  expect(await column()).toEqual(['A', 'B', 'C']);
  await patch(c, { afterId: null });
  await patch(a, { afterId: b.id });
  expect(await column()).toEqual(['C', 'B', 'A']);

  await patch(c, { status: 'in_progress' });
  await patch(b, { status: 'in_progress', afterId: c.id });
  await patch(a, { status: 'in_progress', afterId: c.id });
  expect(await column('in_progress')).toEqual(['C', 'A', 'B']);
});

test('the board filters, searches and pages', async () => {
  const teams = await offices.openTeams({ connected: false });
  const { create, ask, list, product, qa } = teams;
  const ada = await teams.person('Ada Byron');
  await create({ title: 'Export invoices', body: 'From the café ledger', assigneeSeatId: ada.seatId });
  await create({ title: 'Fix the login', type: 'story' });
  await create({ title: "Don't break 100% & <b>", type: 'review' });
  await create({ title: 'Export elsewhere', teamId: qa.id });
  const found = async (query, as = teams.call) => {
    const { columns } = await ask(`GET /teams/${product.id}/board`, undefined, as, { query });
    expect(columns.map(({ count }) => count)).toEqual(columns.map(({ items }) => items.length));
    return titles(columns.flatMap(({ items }) => items));
  };
  for (const q of ['expo', 'CAFE led', '#1']) expect(await found({ q })).toEqual(['Export invoices']);
  expect(await found({ q: "don't 100% & <b>" })).toEqual(["Don't break 100% & <b>"]);
  for (const q of ['!&|:*', '#4', 'export login']) expect(await found({ q })).toEqual([]);
  expect(await found({ type: 'story' })).toEqual(['Fix the login']);
  expect(await found({ assignee: 'me' }, ada)).toEqual(['Export invoices']);
  expect(await found({ assignee: 'me' })).toEqual([]);
  expect(await found({ assignee: 'none' })).toHaveLength(2);

  expect(await list('/tasks', {}, ada)).toHaveLength(3);
  await expect(list('/tasks', { teamId: qa.id }, ada)).rejects.toThrow('no role on that team');
  for (const query of [{}, { teamId: product.id, status: 'backlog' }]) {
    const paged = [];
    for (let cursor = ''; cursor !== null; ) {
      const page = await ask('GET /tasks', undefined, teams.call, { query: { ...query, limit: 1, cursor } });
      paged.push(...page.items);
      cursor = page.nextCursor;
    }
    expect(paged).toEqual(await list('/tasks', query));
  }
});

test('what cannot be so is refused, and changes nothing', async () => {
  const teams = await offices.openTeams({ connected: false });
  const { create, call, qa, product } = teams;
  const parent = await create();
  const child = await create({ parentId: parent.id });
  const refusals = [
    [{ assigneeSeatId: qa.seatId }, /this team's seats/],
    [{ parentId: child.id }, /under itself/],
    [{ parentId: (await create({ teamId: qa.id })).id }, /this team's board/],
    [{ teamId: qa.id }, /its own board/],
    [{ title: ' ' }, /Give a title/],
    [{ body: 'x'.repeat(50_001) }, /50000/],
  ];
  for (const [body, message] of refusals) {
    const reply = await call(`PATCH /api/v1/tasks/${parent.id}`, { body });
    expect([reply.status, reply.body.detail]).toEqual([400, expect.stringMatching(message)]);
  }
  expect(await teams.patch(parent, { teamId: product.id, title: parent.title })).toMatchObject({ version: 1 });
  const kept = await teams.patch(child, { status: 'backlog', assigneeSeatId: product.seatId });
  expect(kept).toMatchObject({ status: 'backlog', work: null });
  const onOrganization = { teamId: teams.organization.id, title: 'Lost', type: 'spec' };
  expect((await call('POST /api/v1/tasks', { body: onOrganization })).status).toBe(404);

  await teams.ask(`DELETE /tasks/${parent.id}`);
  expect((await call(`GET /api/v1/tasks/${parent.id}`)).status).toBe(404);
  expect(await teams.get(child)).toMatchObject({ parentId: null, parent: null });
});

test("an inbox holds one person's tasks, questions, returns and mentions, across their teams", async () => {
  const teams = await offices.openTeams({ connected: false });
  const { create, patch, say, list, ask, qa } = teams;
  const [ada, bo] = [await teams.person('Ada Byron'), await teams.person('Bo Lindqvist')];
  await ask('POST /memberships', { userId: ada.id, scopeId: qa.id, role: 'member' });
  const qaSeat = await ask(`POST /teams/${qa.id}/seats`, { role: 'Tester', userId: ada.id });
  const inbox = async (as) => (await list('/inbox', {}, as)).map(({ kind, task }) => `${kind} ${task.title}`);

  const build = await create({ title: 'Build', assigneeSeatId: ada.seatId });
  await create({ title: 'Check', teamId: qa.id, assigneeSeatId: qaSeat.id, body: 'Not for @Bo Lindqvist to see' });
  expect([await inbox(ada), await inbox(bo)]).toEqual([['task Build', 'task Check'], []]);

  await patch(build, { status: 'in_review' }, ada);
  await say(build, 'Please look, @bo. Not `@Ada Byron`, nor ada@Ada Byron.', {}, ada);
  expect([await inbox(ada), await inbox(bo)]).toEqual([['task Check'], ['mention Build']]);
  await patch(build, { status: 'in_progress' }, bo);
  const question = await say(build, 'What is wrong with it?', { askedId: bo.id }, ada);
  expect([await inbox(ada), await inbox(bo)]).toEqual([
    ['sent_back Build', 'task Check'],
    ['input Build', 'mention Build'],
  ]);
  expect(await ask('GET /inbox', undefined, bo, { query: { kind: 'input' } })).toMatchObject({
    items: [{ id: question.id, comment: { body: 'What is wrong with it?', author: { name: 'Ada Byron' } } }],
    counts: { input: 1, mention: 1, task: 0 },
    total: 2,
  });

  await say(build, 'The totals.', {}, bo);
  const [mention] = await list('/inbox', {}, bo);
  expect((await ada(`DELETE /api/v1/mentions/${mention.id}`)).status).toBe(404);
  await ask(`DELETE /mentions/${mention.id}`, undefined, bo);
  expect(await offices.served.db.auditEvent.findMany({ where: { action: 'task.mention_seen' } })).toMatchObject([
    { actorId: bo.id, targetId: build.id },
  ]);
  await patch(build, { status: 'done' }, ada);
  expect([await inbox(ada), await inbox(bo)]).toEqual([['task Check'], []]);
  const late = await bo(`POST /api/v1/tasks/${build.id}/comments`, { body: { body: 'Again', answers: question.id } });
  expect(late.status).toBe(409);

  // A question outlives the role of the person who was asked.
  await say(build, 'And the dates?', { askedId: bo.id }, ada);
  await ask(`DELETE /people/${bo.id}`);
  expect(await inbox(teams.call)).toEqual(['input Build']);

  await say(build, 'Thanks, @Ada Byron');
  await erasePerson(teams.scope, ada.email);
  const said = (await teams.comments(build)).map(({ body }) => body);
  expect(said).toEqual(['Erased', 'Erased', 'The totals.', 'Erased', 'Thanks, @Erased person']);
});
