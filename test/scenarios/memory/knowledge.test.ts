import { expect, test } from 'vitest';
import { addEntity } from '../../../store/memory/entity-changes.js';
import { officesForFile } from '../../support/offices.js';
import { remembering } from '../../support/team-memory.js';
import { replies } from '../../support/team-model.js';

const offices = officesForFile();
const open = async (options?) => remembering(await offices.openTeams(options));

const USES = 'The billing service depends on the ledger API.';
const finished = (title: string, body: string) => ({ title, body, type: 'review', status: 'done' });
const holding = (statements) => statements.filter(({ supersededAt }) => !supersededAt).map(({ text }) => text);

test('approved work gives entities and relations with their source, and a task that names one is told', async () => {
  const teams = await open();
  const { task, action } = await teams.decided({}, { reply: replies.spec({ problem: USES }) });
  await teams.create(finished('Look at the ledger', 'We decided that the ledger API keeps every entry.'));
  await teams.decided(
    { title: 'Search' },
    { reply: replies.spec({ problem: 'The search page is slow.' }), decision: 'reject' },
  );
  expect((await teams.entities()).map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual([
    'component billing service',
    'component ledger API',
    'feature CSV export',
  ]);
  const source = { origin: 'work', task: { id: task.id }, actionId: action.id, by: { id: teams.owner.id } };
  expect(await teams.statements('billing service')).toMatchObject([
    { relation: 'depends_on', object: { name: 'ledger API' }, text: USES, source },
  ]);
  expect((await teams.statements('CSV export')).map(({ relation }) => relation).sort()).toEqual([
    ...['goal', 'includes', 'includes', 'includes', 'out_of_scope'],
  ]);
  expect((await teams.entities({ q: 'schedul' })).map(({ name }) => name)).toEqual(['CSV export']);

  const named = await teams.run({ title: 'Speed up the Billing Service' });
  expect(named.recalled('knowledge').map(({ text }) => text)).toEqual([
    `billing service depends on ledger API: ${USES}`,
    'ledger API, decision: We decided that the ledger API keeps every entry.',
  ]);
  expect([named.prompt.includes('keeps every entry'), named.orders.includes('keeps every entry')]).toEqual([
    true,
    false,
  ]);
  expect((await teams.run({ title: 'Customers want dark mode' })).recalled('knowledge')).toEqual([]);
  const { qa } = teams;
  const theirs = { title: 'The billing service', teamId: qa.id, assigneeSeatId: qa.seatId, type: 'test' };
  expect((await teams.run(theirs)).prompt).not.toContain('ledger');
});

test('work that a grant let through, and a task that another team handed over, teach nothing', async () => {
  const teams = await open({ baseline: true });
  const { product, qa } = teams;
  await teams.ask(`PUT /employees/${product.employee.id}/grants/spec`, { tier: 'auto' });
  await teams.reaches(await teams.assign(), ({ status }) => status === 'done');
  expect(await teams.entities()).toEqual([]);

  await teams.create({ title: 'Refunds', body: USES, type: 'story', status: 'done' });
  await teams.idle();
  const [received] = await teams.list('/tasks', { teamId: qa.id });
  await teams.patch(received, { status: 'done' });
  expect([(await teams.entities()).length, (await teams.entities({}, qa.id)).length]).toEqual([2, 0]);
});

test("a person's statement vouches for its figure, and a derived one does once a person confirms it", async () => {
  const teams = await open();
  await teams.create(finished('Limits', 'We decided that the billing service exports 5,000 rows.'));
  const task = await teams.create({ title: 'Retention', type: 'review' });
  await teams.say(task, 'It was a long talk. Decision: the billing service keeps invoices for 90 days.');
  const unchecked = async () => {
    const reply = replies.spec({ goal: 'It exports 5,000 rows. It keeps invoices for 90 days.' });
    const { action } = await teams.run({ title: 'Tidy the billing service' }, reply);
    return JSON.stringify(action).match(/none of its sources: (.*?)\./)?.[1];
  };
  expect(await unchecked()).toBe('5,000');
  const derived = (await teams.statements('billing service')).find(({ source }) => source.origin === 'task');
  await teams.ask(`PATCH /statements/${derived.id}`, { version: 1 });
  expect(await unchecked()).toBeUndefined();
});

test('code sets a source: no request does, and no employee writes knowledge', async () => {
  const teams = await open({ connected: false });
  const { product, qa, ask } = teams;
  const add = (teamId: string, name: string, more = {}) =>
    ask(`POST /teams/${teamId}/entities`, { kind: 'client', name, ...more });
  const [ours, theirs] = [await add(product.id, 'Fernhill'), await add(qa.id, 'Fernhill')];
  const say = (body: object) =>
    ask(`POST /entities/${ours.id}/statements`, { relation: 'note', text: 'Pays late.', ...body });
  await expect(say({ origin: 'work' })).rejects.toThrow('origin');
  await expect(add(product.id, 'Other', { taskId: ours.id })).rejects.toThrow('taskId');
  await expect(add(product.id, 'the FERNHILL')).rejects.toThrow('has that name already');
  await expect(add(product.id, '?!')).rejects.toThrow('a letter or a digit');
  await expect(say({ relation: 'part_of' })).rejects.toThrow('needs a second thing');
  await expect(say({ relation: 'part_of', objectId: theirs.id })).rejects.toThrow('no such thing');
  await expect(ask(`POST /entities/${ours.id}/merge`, { intoId: theirs.id })).rejects.toThrow('no such thing');
  const foreign = await ask(`POST /entities/${theirs.id}/statements`, { relation: 'note', text: 'Pays early.' });
  await expect(say({ replacesId: foreign.id })).rejects.toThrow('no such statement');
  expect((await say({})).source).toMatchObject({ origin: 'person', task: null, by: { id: teams.owner.id } });

  const employee = { ...teams.scope, actor: { type: 'employee', employeeId: product.employee.id } } as const;
  await expect(addEntity(employee, product.id, { kind: 'client', name: 'Mine' })).rejects.toThrow('Only a person');
});

test("a newer owner or a changed source supersedes, but nothing derived supersedes a person's word", async () => {
  const teams = await open();
  await Promise.all(['Ada Byron', 'Alan Turing'].map((name) => teams.person(name)));
  const [ada, alan] = ['Ada Byron owns the billing service.', 'The billing service is maintained by Alan Turing.'];
  const first = await teams.create(finished('Owners', `${ada}\n${USES}`));
  await teams.create(finished('Owners again', alan));
  expect(holding(await teams.statements('billing service'))).toEqual([alan, USES]);
  await teams.patch(first, { body: 'The billing service uses the tax module.' });
  expect(holding(await teams.statements('billing service'))).toEqual([
    'The billing service uses the tax module.',
    alan,
  ]);
  const { prompt } = await teams.run({ title: 'Tidy the billing service' });
  expect([/maintained by/.test(prompt), /owns the|ledger/.test(prompt)]).toEqual([true, false]);

  const { id } = await teams.entity('billing service');
  const hers = { relation: 'owned_by', objectId: (await teams.entity('Ada Byron')).id, text: 'Hers again.' };
  const written = await teams.ask(`POST /entities/${id}/statements`, hers);
  await teams.create(finished('Owners once more', 'Alan Turing owns the billing service.'));
  const now = holding(await teams.statements('billing service'));
  expect([now.includes(hers.text), now.includes(alan)]).toEqual([true, false]);
  await teams.ask(`POST /entities/${id}/statements`, {
    relation: 'note',
    text: 'Nobody owns it.',
    replacesId: written.id,
  });
  expect(holding(await teams.statements('billing service'))).not.toContain(hers.text);
});

test('a duplicate is merged, and its name goes on finding the one that stays', async () => {
  const teams = await open();
  await teams.create(finished('One', `${USES} We agreed that the invoicing service rounds down for Fernhill.`));
  const [duplicate, kept] = [await teams.entity('invoicing service'), await teams.entity('billing service')];
  expect(await teams.ask(`POST /entities/${duplicate.id}/merge`, { intoId: kept.id })).toMatchObject({
    aliases: ['invoicing service'],
    statements: 2,
  });
  await teams.ask(`PATCH /entities/${kept.id}`, { version: 2, name: 'Biller' });
  await teams.create(finished('Two', 'The invoicing services use the tax module.'));
  expect((await teams.entities()).map(({ name }) => name)).toEqual(['tax module', 'ledger API', 'Biller']);
  expect((await teams.run({ title: 'Tidy the billing service' })).recalled('knowledge')).toHaveLength(3);

  // What was said before it had a name is found too.
  const client = await teams.ask(`POST /teams/${teams.product.id}/entities`, { kind: 'client', name: 'Fernhill' });
  expect(client.statements).toBe(1);
});

test('what is forgotten is not recalled, and its source does not bring it back', async () => {
  const teams = await open();
  const task = await teams.create(finished('Notes', `${USES} The billing service uses the tax module.`));
  const again = async () => {
    await teams.patch(task, { status: 'backlog', title: 'Notes, renamed' });
    await teams.patch(task, { status: 'done' });
  };
  const [, uses] = await teams.statements('billing service');
  await teams.ask(`DELETE /statements/${uses.id}`);
  await again();
  expect((await teams.run({ title: 'Tidy the billing service' })).prompt).not.toContain('ledger');

  await teams.ask(`DELETE /entities/${(await teams.entity('tax module')).id}`);
  await again();
  await teams.create(finished('Elsewhere', 'The search page uses the tax module.'));
  expect(await teams.entities()).toEqual([]);
  const where = { where: { teamId: teams.product.id } };
  const rows = await Promise.all([teams.db.entity.findMany(where), teams.db.statement.findMany(where)]);
  expect(JSON.stringify([rows, await teams.list('/audit')])).not.toMatch(/ledger|tax mod/);
  expect((await teams.list('/audit')).map(({ action }) => action).filter((each) => /forgotten/.test(each))).toEqual([
    'entity.forgotten',
    'statement.forgotten',
  ]);

  const anew = await teams.ask(`POST /teams/${teams.product.id}/entities`, { kind: 'component', name: 'tax module' });
  await teams.create(finished('Later', 'The report page uses the tax module.'));
  expect(await teams.ask(`GET /entities/${anew.id}`)).toMatchObject({ statements: 1 });
});

test('a deleted task leaves what other sources say, and what a person corrected', async () => {
  const teams = await open({ connected: false });
  const first = await teams.create(finished('One', `${USES} The search page uses the tax module.`));
  const second = await teams.create(finished('Two', 'We agreed that the billing service rounds down.'));
  const [{ id }] = await teams.statements('search page');
  await teams.ask(`PATCH /statements/${id}`, { version: 1, text: 'For the rates alone.' });
  await teams.ask(`DELETE /tasks/${first.id}`);
  expect((await teams.entities()).map(({ name, task }) => [name, task?.id])).toEqual([
    ['tax module', undefined],
    ['search page', undefined],
    ['billing service', second.id],
  ]);
  expect(await teams.statements('search page')).toMatchObject([{ source: { origin: 'task', task: null } }]);
});

test('a sentence that holds a password is not kept', async () => {
  const teams = await open({ connected: false });
  const body = `The password: sunflower77\n\nWe decided that the billing service signs in with sunflower77.\n\n${USES}`;
  const parent = await teams.create(finished('Access', body));
  const task = await teams.create({ title: 'Staging', type: 'review', parentId: parent.id });
  await teams.say(task, 'The other password: marigold42');
  for (const word of ['sunflower77', 'marigold42'])
    await teams.say(task, `Decision: the billing service takes ${word}.`);
  expect(holding(await teams.statements('billing service'))).toEqual([USES]);
});

test('a client that only the Memory page knows of is masked, by each of its names', async () => {
  const teams = await open();
  const client = { kind: 'client', name: 'Green Table', aliases: ['Corner Kitchen'] };
  const { id } = await teams.ask(`POST /teams/${teams.product.id}/entities`, client);
  await teams.ask(`POST /entities/${id}/statements`, { relation: 'note', text: 'The green table people pay late.' });
  const { prompt } = await teams.run({ title: 'Remind corner kitchen to pay' });
  expect(prompt).toContain('people pay late');
  expect(prompt).not.toMatch(/green table|corner kitchen/i);
});
