import { join } from 'node:path';
import { expect, test } from 'vitest';
import { setPlan } from '../../store/plans/standing.js';
import { AGENCY } from '../support/agency.js';
import { officesForFile } from '../support/offices.js';
import { openTenant, ownSkill } from '../support/tenants.js';

const offices = officesForFile();
const { served } = offices;
const statuses = (replies: { status: number }[]) => replies.map(({ status }) => status).sort();

test('an organization is unlimited until a platform admin sets a plan, which is audited', async () => {
  const { home, ask, refused, putOn, audited } = await openTenant(served);
  expect(await ask('GET /plan')).toEqual({ plan: null, use: { products: 1, teams: 1, aiSeats: 0 }, excess: [] });
  expect(await refused(`PUT /organizations/${home.id}/plan`, { plan: 'scale' })).toMatch(/^403 Only a platform admin/);
  for (const plan of ['free', 'free', null]) await putOn(plan);
  expect((await audited('organization.plan_set')).map(({ after }) => after.plan)).toEqual(['Free', 'Unlimited']);
});

test('every way to a team, a product or an AI seat stops at the limit, and names the plan needed', async () => {
  const { home, design, ask, refused, putOn } = await openTenant(served);
  await putOn('free');
  const oneTeam = /^403 The Free plan allows 1 team, and this would make 2\. That needs the Team plan/;
  expect(await refused('POST /teams', { name: 'Second' })).toMatch(oneTeam);
  expect(await refused('POST /template-uses', { templateId: 'product-team', name: 'Second' })).toMatch(oneTeam);
  expect(await refused('POST /employees', { slug: 'qa' })).toMatch(oneTeam);
  const product = { divisionId: home.team.offering.divisionId, kind: 'product', name: 'App' };
  expect(await refused('POST /offerings', product)).toMatch(/^403 .* 1 product or service.* Team plan/);

  const hired = await ask('POST /employees', { slug: 'qa', teamId: design });
  expect(await refused('POST /employees', { slug: 'qa', teamId: design })).toMatch(/^403 .* 1 AI seat.* Team plan/);
  await ask(`PATCH /teams/${design}`, { name: 'Delivery' });
  const folder = join(import.meta.dirname, '../../employees/project-manager');
  const { code, stderr } = await served.deployment.cadre(['analyze', AGENCY, '--employee', folder], {
    env: { CADRE_ORG: home.slug },
  });
  expect([code > 0, stderr]).toEqual([true, expect.stringContaining('The Free plan allows 1 AI seat')]);
  expect((await ask('GET /plan')).use).toEqual({ products: 1, teams: 1, aiSeats: 1 });

  const body = new FormData();
  body.set('file', new File(['a,b\n1,2\n'], 'export.csv'));
  expect(await ask('POST /sources/exports/files', body)).toMatchObject({ employeeId: null });
  await ask(`POST /employees/${hired.id}/departure`, {});
  await ask('POST /employees', { slug: 'product-owner', teamId: design });
});

test('requests that race for the last places take no more than there are', async () => {
  const { home, design, send, putOn } = await openTenant(served);
  await putOn('team');
  const { divisionId } = home.team.offering;
  const many = (make: (at: number) => ReturnType<typeof send>) =>
    Promise.all(Array.from({ length: 7 }, (_, at) => make(at)));
  const [hires, products] = await Promise.all([
    many(() => send('POST /employees', { slug: 'qa', teamId: design })),
    many((at) => send('POST /offerings', { divisionId, kind: 'product', name: `App ${at}` })),
  ]);
  expect(statuses(hires)).toEqual([201, 201, 201, 201, 201, 403, 403]);
  expect(statuses(products)).toEqual([201, 201, 403, 403, 403, 403, 403]);
  expect(hires.find(({ status }) => status === 403).body).toMatchObject({
    limitedBy: 'plan',
    detail: expect.stringContaining('Scale plan'),
  });
});

test('a downgrade says what is over, deletes nothing, and an upgrade gives it all back', async () => {
  const { home, design, admin, ask, refused, putOn } = await openTenant(served);
  await ownSkill(served.db, home.id, 'check-contract', 'private');
  const hire = { slug: 'generalist', teamId: design, title: 'Reviewer', skills: ['review-threats', 'triage-bug'] };
  await ask('POST /employees', hire);
  await ask('POST /employees', { slug: 'qa', teamId: design });
  const definition = { kind: 'team', name: 'Pair', seats: [{ key: 'a', role: 'Driver' }] };
  await ask('POST /chart-templates', { definition });
  const token = served.api.withToken((await ask('POST /tokens', { name: 'Script' })).secret);

  const preview = await ask(`GET /organizations/${home.id}/plan-preview?plan=free`, undefined, admin);
  expect(preview.excess.map(({ what }) => what)).toEqual([
    '2 AI seats, over the limit of 1',
    'Reviewer uses Review threats',
    '1 skill of your own',
    '1 template of your own',
    '1 API token',
  ]);
  expect(await putOn('free')).toEqual(preview);
  expect(await ask('GET /plan')).toEqual(preview);
  expect(await refused('GET /audit/export')).toMatch(/^403 .* Scale plan/);
  expect(await refused('POST /tokens', { name: 'Another' })).toMatch(/^403 API tokens need the Scale plan/);
  expect(await refused('POST /chart-templates', { definition })).toMatch(
    /^403 Templates of your own need the Scale plan/,
  );
  expect((await token('GET /api/v1/chart')).status).toBe(403);
  await putOn('team');
  expect(await refused('POST /employees', hire)).toMatch(/^403 The skill Review threats needs the Scale plan/);

  expect((await putOn('scale')).excess).toEqual([]);
  expect((await token('GET /api/v1/chart')).status).toBe(200);
});

test('an approval that waits through a downgrade is carried out, and its work is handed on', async () => {
  const office = await offices.openTeams({ link: { carries: 'spec' } });
  const task = await office.assign();
  const action = await office.held(task);
  await setPlan(office.scope, 'free');
  await office.decide(action);
  await office.reaches(task, ({ status }) => status === 'done');
  await office.idle();
  expect(await office.db.task.count({ where: { teamId: office.qa.id, status: 'in_review' } })).toBe(1);
});
