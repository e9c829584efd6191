import { expect, test } from 'vitest';
import { erasePerson } from '../../store/people/erasure.js';
import { servedForFile } from '../support/served.js';
import { openTenant } from '../support/tenants.js';

const served = servedForFile();

/** `seats` are Design's by default, and `audited` gives every action in the log. */
async function found() {
  const tenant = await openTenant(served);
  const { home } = tenant;
  const audited = async () =>
    (await served.db.auditEvent.findMany({ where: { organizationId: home.id }, orderBy: { sequence: 'asc' } })).map(
      ({ action }) => action,
    );
  return { ...tenant, seats: (id = tenant.design) => tenant.seats(id), audited };
}

test('a chart is built, renamed, moved and taken down again, and each step is audited', async () => {
  const { home, ask, refused, audited } = await found();
  const division = await ask('POST /divisions', { name: 'Technical' });
  const offering = await ask('POST /offerings', { divisionId: division.id, kind: 'product', name: 'App' });
  const team = await ask('POST /teams', { offeringId: offering.id, name: 'Core' });
  expect(await refused('POST /divisions', { name: 'Technical' })).toMatch(/^409 There is a division called Technical/);
  expect(await refused(`PATCH /teams/${team.id}`, { name: 'Design' })).toMatch(/^409 There is a team called Design/);
  expect(await refused(`PATCH /teams/${team.id}`, { offeringId: division.id })).toMatch(/^404 .* product or service/);
  expect(await refused(`DELETE /teams/${division.id}`)).toMatch(/^404/);

  await ask(`PATCH /divisions/${division.id}`, { name: 'Engineering' });
  await ask(`PATCH /offerings/${offering.id}`, { name: 'Hosting', kind: 'service' });
  expect((await ask('GET /chart')).divisions[1]).toMatchObject({
    name: 'Engineering',
    offerings: [{ name: 'Hosting', kind: 'service', teams: [{ name: 'Core', seats: [] }] }],
  });

  expect(await refused(`DELETE /divisions/${division.id}`)).toMatch(/^409 Engineering still holds Hosting/);
  await ask(`PATCH /offerings/${offering.id}`, { divisionId: home.team.offering.divisionId });
  await ask(`DELETE /divisions/${division.id}`);
  expect(await refused(`DELETE /offerings/${offering.id}`)).toMatch(/^409 Hosting still holds Core/);
  await ask(`DELETE /teams/${team.id}`);
  await ask(`DELETE /offerings/${offering.id}`);
  expect((await audited()).slice(-10)).toEqual([
    ...['division.created', 'offering.created', 'team.created', 'division.renamed', 'offering.updated'],
    ...['offering.renamed', 'offering.moved', 'division.removed', 'team.removed', 'offering.removed'],
  ]);
});

test('a team with a past or with roles on it is not removed, and one without takes its invitations and links', async () => {
  const { home, design, ask, refused } = await found();
  const task = await ask('POST /tasks', { teamId: design, title: 'Logo', type: 'story' });
  await served.db.task.update({ where: { id: task.id }, data: { deletedAt: new Date() } });
  const { id } = await ask('POST /employees', { slug: 'qa', teamId: design });
  await ask(`POST /employees/${id}/departure`, {});
  expect(await refused(`DELETE /teams/${design}`)).toMatch(/^409 Design has had tasks and employees/);

  const spare = await ask('POST /teams', { name: 'Spare' });
  const member = await served.api.as('member', home, spare.id);
  await ask('POST /invitations', { email: 'guest@example.com', role: 'viewer', scopeId: spare.id });
  await ask('POST /team-links', { fromTeamId: design, toTeamId: spare.id, carries: 'story', creates: 'test' });
  expect(await refused(`DELETE /teams/${spare.id}`)).toMatch(/^409 1 role on Spare must be taken first/);
  await ask(`DELETE /people/${member.id}`);
  await ask(`DELETE /teams/${spare.id}`);
  expect(await served.db.oneTimeLink.count({ where: { scopeId: spare.id } })).toBe(0);
  expect((await ask('GET /team-links')).items).toEqual([]);
});

test("a team owner sees and renames their own team alone, and cannot move it out of anybody's reach", async () => {
  const { home, design, ask, refused, teams } = await found();
  const division = await ask('POST /divisions', { name: 'Secret plans' });
  const offering = await ask('POST /offerings', { divisionId: division.id, kind: 'product', name: 'Next' });
  const other = await ask('POST /teams', { name: 'Other' });
  const lead = await served.api.as('team_owner', home, design);

  await ask(`PATCH /teams/${design}`, { name: 'Brand' }, lead);
  expect(await teams(lead)).toMatchObject([{ name: 'Brand', manageable: true }]);
  expect((await ask('GET /chart', undefined, lead)).divisions).toMatchObject([
    { name: 'Operations', manageable: false },
  ]);
  expect(await refused(`PATCH /teams/${design}`, { offeringId: offering.id }, lead)).toMatch(/^403 To move it/);
  const seat = await ask(`POST /teams/${design}/seats`, { role: 'Designer' }, lead);
  expect(await refused(`PATCH /seats/${seat.id}`, { teamId: other.id }, lead)).toMatch(/^403 To move a seat/);
  expect(await refused('POST /employees', { slug: 'qa' }, lead)).toMatch(/^403/);
});

test("a team owner cannot open the organization's figures to their team by hiring an analyst", async () => {
  const { home, design, ask, refused } = await found();
  const lead = await served.api.as('team_owner', home, design);
  const offered = (await ask(`GET /candidates?teamId=${design}`, undefined, lead)).items;
  expect(offered.map(({ slug }) => slug)).toEqual(['generalist', 'product-owner', 'qa']);
  const hire = { slug: 'ops-analyst', teamId: design };
  expect(await refused('POST /employees', hire, lead)).toMatch(/^403 This role reads the organization's sources/);
  expect(await ask('POST /employees', hire)).toMatchObject({ teamId: design, analyzes: true });
});

test('a seat takes a person who may work, and opens when they no longer may, by demotion, erasure or a move', async () => {
  const { home, design, ask, refused, seats } = await found();
  const viewer = await served.api.as('viewer', home, design);
  expect(await refused(`POST /teams/${design}/seats`, { role: 'Designer', userId: viewer.id })).toMatch(
    /^400 .* may not work/,
  );
  expect(await seats()).toEqual([]);

  const [demoted, erased, stays] = await Promise.all([1, 2, 3].map(() => served.api.as('member', home, design)));
  const above = await served.api.as('member', home, home.team.offeringId);
  for (const { id } of [demoted, erased, above, stays])
    await ask(`POST /teams/${design}/seats`, { role: 'Designer', userId: id });
  const [first] = await seats();
  const task = await ask('POST /tasks', { teamId: design, title: 'Logo', type: 'story', assigneeSeatId: first.id });

  await ask('POST /memberships', { userId: demoted.id, role: 'viewer', scopeId: design });
  await erasePerson(home.scope, erased.email);
  const elsewhere = await ask('POST /offerings', {
    divisionId: home.team.offering.divisionId,
    kind: 'product',
    name: 'App',
  });
  await ask(`PATCH /teams/${design}`, { offeringId: elsewhere.id });
  expect((await seats()).map(({ state, person }) => [state, person?.id])).toEqual([
    ...Array(3).fill(['open', undefined]),
    ['human', stays.id],
  ]);
  expect((await ask(`GET /tasks/${task.id}`)).assigneeSeatId).toBe(first.id);
});

test('a seat with tasks does not move, and closing it keeps them, with no assignee', async () => {
  const { design, ask, refused, seats } = await found();
  const other = await ask('POST /teams', { name: 'Other' });
  const seat = await ask(`POST /teams/${other.id}/seats`, { role: 'Designer' });
  await ask(`PATCH /seats/${seat.id}`, { teamId: design, role: 'Illustrator' });
  expect(await seats()).toMatchObject([{ id: seat.id, title: 'Illustrator' }]);

  const task = await ask('POST /tasks', { teamId: design, title: 'Logo', type: 'story', assigneeSeatId: seat.id });
  await ask('POST /team-links', {
    fromTeamId: other.id,
    toTeamId: design,
    carries: 'spec',
    creates: 'story',
    assigneeSeatId: seat.id,
  });
  expect(await refused(`PATCH /seats/${seat.id}`, { teamId: other.id })).toMatch(/^409 This seat has tasks/);
  await ask(`DELETE /seats/${seat.id}`);
  expect(await seats()).toEqual([]);
  expect(await ask(`GET /tasks/${task.id}`)).toMatchObject({ assigneeSeatId: null, status: 'backlog' });
  expect((await ask('GET /team-links')).items).toMatchObject([{ assigneeSeatId: null }]);
  expect(await refused('POST /employees', { slug: 'qa', seatId: seat.id })).toMatch(/^404/);
});

test("a link is made by the receiving team's owner who can see the sender, and removed by either side", async () => {
  const { home, design, ask, refused } = await found();
  const qa = await ask('POST /teams', { name: 'QA' });
  const [sender, receiver] = [
    await served.api.as('team_owner', home, design),
    await served.api.as('team_owner', home, qa.id),
  ];
  const link = { fromTeamId: design, toTeamId: qa.id, carries: 'story', creates: 'test' };
  expect(await refused('POST /team-links', link, sender)).toMatch(/^403/);
  expect(await refused('POST /team-links', link, receiver)).toMatch(/^403 .* a role on that team too/);
  await ask('POST /memberships', { userId: receiver.id, role: 'viewer', scopeId: design });

  const theirs = await ask(`POST /teams/${design}/seats`, { role: 'Designer' });
  expect(await refused('POST /team-links', { ...link, assigneeSeatId: theirs.id }, receiver)).toMatch(
    /^400 .* seat of QA/,
  );
  expect(await refused('POST /team-links', { ...link, fromTeamId: qa.id }, receiver)).toMatch(/^400 .* to itself/);
  const { id } = await ask('POST /team-links', link, receiver);
  expect(await refused('POST /team-links', link, receiver)).toMatch(/^409/);
  expect(await ask(`PATCH /team-links/${id}`, { perHour: 5 }, receiver)).toMatchObject({
    intake: 'auto',
    perHour: 5,
    from: { name: 'Design' },
  });
  expect(await refused(`PATCH /team-links/${id}`, { intake: 'triage' }, sender)).toMatch(/^403/);
  await ask(`DELETE /team-links/${id}`, undefined, sender);
  expect((await ask('GET /team-links')).items).toEqual([]);
});
