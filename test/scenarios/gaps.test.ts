import { expect, test } from 'vitest';
import { officesForFile } from '../support/offices.js';
import { openTenant } from '../support/tenants.js';

const offices = officesForFile();
const { served } = offices;

async function found() {
  const tenant = await openTenant(served);
  const gaps = async (id: string) => (await tenant.ask(`GET /teams/${id}/gaps`)).gaps;
  const task = (teamId: string, type: string, more = {}) =>
    tenant.ask('POST /tasks', { teamId, type, title: `A ${type}`, ...more });
  return { ...tenant, gaps, task };
}
const brief = (gaps) => gaps.map(({ kind, role, count, hire }) => [kind, role, count, hire?.folder]);

test('a team is compared with its template, the gap with the most work first', async () => {
  const { ask, seats, gaps, task, owner } = await found();
  const { id } = await ask('POST /template-uses', { templateId: 'product-team', name: 'App' });
  const [, designer, developer, qa] = await seats(id);
  await ask(`PATCH /seats/${developer.id}`, { userId: owner.id });
  await ask(`DELETE /seats/${qa.id}`);
  for (const type of ['test', 'test', 'test', 'test', 'test', 'review', 'story']) await task(id, type);
  await task(id, 'test', { status: 'done' });
  await task(id, 'story', { assigneeSeatId: designer.id });

  const report = await gaps(id);
  expect(brief(report)).toEqual([
    ['missing_seat', 'QA Engineer', 6, 'qa'],
    ['open_seat', 'Designer', 1, undefined],
    ['open_seat', 'Product Owner', 0, 'product-owner'],
  ]);
  expect(report[0].tasks.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5]);

  const [one, two] = await Promise.all([1, 2].map(() => ask(`POST /teams/${id}/template-seats`, { key: 'qa' })));
  expect(one).toEqual(two);
  await ask('POST /employees', { slug: 'qa', seatId: one.id });
  expect(brief(await gaps(id)).slice(0, 1)).toEqual([['assignable_work', 'QA Engineer', 5, undefined]]);
});

test('a team with no template is compared with its backlog, and told when the plan has no room', async () => {
  const { ask, design, gaps, task, putOn, owner } = await found();
  expect(await gaps(design)).toEqual([]);
  await ask(`POST /teams/${design}/seats`, { role: 'Support Agent' });
  const person = await ask(`POST /teams/${design}/seats`, { role: 'Developer', userId: owner.id });
  await task(design, 'story', { assigneeSeatId: person.id });
  for (const type of ['story', 'test']) await task(design, type);
  const report = await gaps(design);
  expect(brief(report)).toEqual([
    ['uncovered_work', 'QA Engineer', 1, 'qa'],
    ['open_seat', 'Support Agent', 0, 'generalist'],
  ]);
  expect(report[1].hire.skills).toEqual(['support-reply', 'triage-bug']);

  const tester = await ask(`POST /teams/${design}/seats`, { role: 'Tester' });
  expect(await ask(`GET /seats/${tester.id}/prefill`)).toMatchObject({ template: null, folder: 'qa' });

  await ask('POST /employees', { slug: 'product-owner', teamId: design });
  await putOn('free');
  expect((await ask(`GET /teams/${design}/gaps`)).hireLocked).toMatch(/needs the Team plan/);
});

test('suggestions give their reasons, and keep what the plan lacks apart', async () => {
  const { ask, putOn } = await found();
  const suggest = (role: string, description = '') =>
    ask(`GET /skill-suggestions?${new URLSearchParams({ role, description })}`);
  const ids = (items) => items.map(({ id }) => id);
  expect(ids((await suggest('Senior QA Engineer')).items)).toEqual(['review-accessibility', 'triage-bug']);
  expect((await suggest('Chef')).items).toEqual([]);
  expect((await suggest('<b>(')).items).toEqual([]);
  const described = await suggest('Night shift', 'Writes the timeline of an outage');
  expect(described.items).toEqual([
    { id: 'review-incident', name: 'Review an incident', reason: 'Matches “timeline” and “outage”.' },
  ]);
  expect(described.method).toMatch(/No model was used/);

  await putOn('free');
  const { items, locked } = await suggest('Backend developer');
  expect(ids(items)).toContain('record-decision');
  expect(ids(locked).sort()).toEqual(['review-api', 'review-incident', 'review-threats']);
});

test('the generalist works in any role with the skills that it is given, and leaves the seat its name', async () => {
  const office = await offices.openTeams();
  const { ask, product, model, db } = office;
  const seat = await ask(`POST /teams/${product.id}/seats`, { role: 'Support Agent' });
  const { folder, skills } = await ask(`GET /seats/${seat.id}/prefill`);
  const hired = await ask('POST /employees', { slug: folder, seatId: seat.id, skills, dial: 'draft_only' });
  expect(hired).toMatchObject({ name: 'Support Agent', monogram: 'SA' });

  await office.held(
    await office.create({ type: 'review', title: 'A customer cannot sign in', assigneeSeatId: seat.id }),
  );
  expect(model.requests[0].text).toMatch(/Its role: Support .*Draft a support reply/s);
  await ask(`POST /employees/${hired.id}/departure`, {});
  expect(await db.seat.findUnique({ where: { id: seat.id } })).toMatchObject({ role: 'Support Agent', state: 'open' });
});
