import { expect, test } from 'vitest';
import { servedForFile } from '../support/served.js';
import { openTenant } from '../support/tenants.js';

const served = servedForFile();

async function found() {
  const tenant = await openTenant(served);
  const preview = (unit: string, templateId: string) =>
    tenant.ask(`GET /template-uses/${unit}/preview?templateId=${templateId}`);
  async function take(unit: string, templateId: string) {
    const { fingerprint, steps } = await preview(unit, templateId);
    await tenant.ask(`PUT /template-uses/${unit}`, { templateId, fingerprint });
    return steps.map(({ text }) => text);
  }
  const roster = async (id: string) => (await tenant.seats(id)).map(({ title, state }) => `${title}: ${state}`);
  return { ...tenant, preview, take, roster };
}
const team = (seats: object[], name = 'Squad') => ({ kind: 'team', name, seats });
const seat = (role: string, more = {}) => ({ key: role.toLowerCase(), role, ...more });

test('every standard template passes the checks that an owner’s does, and can be used', async () => {
  const { ask } = await found();
  const { items } = await ask('GET /chart-templates');
  expect(items.length).toBeGreaterThan(5);
  for (const { id, definition } of items) {
    await ask('POST /chart-templates', { definition: { ...definition, name: `Copy of ${id}` } });
    expect(await ask('POST /template-uses', { templateId: id, name: id })).toMatchObject({ type: definition.kind });
  }
});

test('a division comes whole, with its links and prefilled seats, or not at all', async () => {
  const { ask, refused, teams, putOn, home } = await found();
  await putOn('team');
  await ask('POST /template-uses', { templateId: 'software-division', name: 'Technical' });
  const made = await teams();
  expect(made.map(({ name, seats }) => `${name} ${seats.length}`)).toEqual([
    'Design 0',
    'Product 4',
    'Quality 3',
    'Platform 3',
  ]);
  expect((await ask('GET /team-links')).items.map(({ to, carries }) => `${carries} to ${to.name}`)).toEqual([
    'story to Quality',
    'spec to Platform',
  ]);
  expect(await ask(`GET /seats/${made[1].seats[3].id}/prefill`)).toEqual({
    ...{ template: 'Product team', folder: 'qa', dial: 'draft_only', unavailable: [] },
    skills: ['triage-bug', 'review-accessibility'],
  });

  const again = { templateId: 'software-division', name: 'Labs' };
  expect(await refused('POST /template-uses', again)).toMatch(/^403 .* would make 5\. That needs the Scale plan/);
  expect((await ask('GET /chart')).divisions).toHaveLength(2);
  await putOn(null);
  const { offeringId } = home.team;
  const lead = await served.api.as('team_owner', home, offeringId);
  expect(await refused('POST /template-uses', { ...again, offeringId }, lead)).toMatch(/^404 .* team template/);
  await ask('POST /template-uses', again);
  expect((await teams()).map(({ name }) => name)).toContain('Labs Product');
});

test('a new version reaches a team only as its owner has read it, and takes no seat that is in use', async () => {
  const { ask, refused, seats, roster, preview, take, owner } = await found();
  const first = [
    seat('Lead'),
    seat('Tester', { folder: 'qa' }),
    ...['Spare', 'Busy', 'Coder', 'Shut'].map((role) => seat(role)),
  ];
  const { id } = await ask('POST /chart-templates', { definition: team(first) });
  const squad = (await ask('POST /template-uses', { templateId: id, name: 'One' })).id;
  const [lead, tester, spare, busy, , shut] = await seats(squad);
  await ask(`PATCH /seats/${lead.id}`, { userId: owner.id });
  await ask('POST /employees', { slug: 'qa', seatId: tester.id });
  await ask('POST /tasks', { teamId: squad, title: 'Waits', type: 'story', assigneeSeatId: busy.id });
  await ask(`DELETE /seats/${shut.id}`);
  const before = await roster(squad);

  const coder = { key: 'coder', role: 'Developer', folder: 'generalist', skills: ['review-api'] };
  const definition = team([coder, seat('Shut'), seat('Writer')]);
  expect(await ask(`PUT /chart-templates/${id}`, { definition, basedOn: 1 })).toEqual({ id, version: 2 });
  expect(await refused(`PUT /chart-templates/${id}`, { definition: team(first), basedOn: 1 })).toMatch(
    /^409 Somebody has saved version 2/,
  );
  expect(await roster(squad)).toEqual(before);
  expect((await ask('GET /template-uses')).items).toMatchObject([{ version: 1, newest: 2 }]);

  const { fingerprint } = await preview(squad, id);
  await ask(`PATCH /seats/${spare.id}`, { userId: owner.id });
  expect(await refused(`PUT /template-uses/${squad}`, { templateId: id, fingerprint })).toMatch(
    /^409 .* Read the changes again/,
  );
  await ask(`PATCH /seats/${spare.id}`, { userId: null });
  expect(await take(squad, id)).toEqual([
    'The open seat Coder becomes Developer.',
    'The next hire as Developer: hire from generalist; with review-api.',
    'An open seat is added for Writer.',
    'Lead has left the template, and stays because it is occupied.',
    'QA has left the template, and stays because it is occupied.',
    'The open seat Spare is closed.',
    'Busy has left the template, and stays because work is assigned to it.',
  ]);
  expect(await roster(squad)).toEqual(['Lead: human', 'QA: ai', 'Busy: open', 'Developer: open', 'Writer: open']);
  expect(await take(squad, id)).toEqual([]);

  expect((await ask(`GET /chart-templates/${id}/versions`)).items.map(({ number }) => number)).toEqual([2, 1]);
  await ask(`DELETE /chart-templates/${id}`);
  expect((await ask('GET /template-uses')).items).toMatchObject([{ version: 2, newest: null }]);
  expect((await ask(`GET /teams/${squad}/gaps`)).template).toBe('Squad');
});

test('a team that exists takes a template without doubling its seats, and a division only grows', async () => {
  const { ask, refused, design, roster, take, teams } = await found();
  await ask('POST /employees', { slug: 'qa', teamId: design });
  await ask(`POST /teams/${design}/seats`, { role: 'designer' });
  await take(design, 'product-team');
  expect(await roster(design)).toEqual(['QA: ai', 'designer: open', 'Product Owner: open', 'Developer: open']);

  const own = (await ask('POST /chart-templates', { definition: team([seat('Lead')]) })).id;
  const division = (keys: string[], links: object[] = []) => ({
    ...{ kind: 'division', name: 'Unit', links },
    offerings: [
      { key: 'app', name: 'App', kind: 'product', teams: keys.map((key) => ({ key, name: key, template: own })) },
    ],
  });
  const { id } = await ask('POST /chart-templates', { definition: division(['a', 'b']) });
  const unit = await ask('POST /template-uses', { templateId: id, name: 'Labs' });
  const link = { from: 'a', to: 'c', carries: 'story', creates: 'test' };
  await ask(`PUT /chart-templates/${id}`, { definition: division(['a', 'c'], [link]), basedOn: 1 });
  expect(await take(unit.id, id)).toEqual([
    'The team c is added to App, with open seats.',
    'A story link from a to c is added.',
    'b has left the template, and stays as it is.',
  ]);
  expect((await teams()).map(({ name }) => name)).toEqual(['Design', 'a', 'b', 'c']);
  expect(await refused(`DELETE /chart-templates/${own}`)).toMatch(/^409 The template Unit uses Squad/);
  expect(await refused('POST /chart-templates', { definition: division(['a'], [link]) })).toMatch(
    /^400 .*two different teams/,
  );
  expect(await (await found()).refused('POST /template-uses', { templateId: id, name: 'Theirs' })).toMatch(/^404/);
});

test('a division of more than 500 seats is refused, and leaves nothing behind', async () => {
  const { ask, refused } = await found();
  const crowd = team(Array.from({ length: 50 }, (_, at) => seat(`S${at}`)));
  const template = (await ask('POST /chart-templates', { definition: crowd })).id;
  const offerings = ['a', 'b'].map((key) => ({
    ...{ key, name: key, kind: 'service' },
    teams: Array.from({ length: 6 }, (_, at) => ({ key: `${key}${at}`, name: `${key}${at}`, template })),
  }));
  const { id } = await ask('POST /chart-templates', { definition: { kind: 'division', name: 'Huge', offerings } });
  expect(await refused('POST /template-uses', { templateId: id, name: 'Huge' })).toMatch(/^400 .* 600 seats/);
  expect((await ask('GET /chart')).divisions).toHaveLength(1);
});

test.each([
  [[seat('A', { folder: 'nobody' })], /no built-in employee "nobody"/],
  [[seat('A', { folder: 'qa', skills: ['juggling'] })], /no skill "juggling"/],
  [[seat('A', { skills: ['triage-bug'] })], /Only a seat that an AI can fill/],
  [[seat('A'), seat('A')], /same key/],
  [[], /Add a seat/],
])('a roster of %j is refused', async (seats, reason) => {
  expect(await (await found()).refused('POST /chart-templates', { definition: team(seats) })).toMatch(reason);
});
