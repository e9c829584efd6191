import { expect, test } from 'vitest';
import { servedForFile } from '../support/served.js';
import { openTenant, ownSkill } from '../support/tenants.js';

const served = servedForFile();

type Tenant = Awaited<ReturnType<typeof openTenant>>;
const skillIn = async ({ ask }: Tenant, id: string) =>
  (await ask('GET /chart-templates')).skills.find((each) => each.id === id);
const templateIn = async ({ ask }: Tenant, id: string) =>
  (await ask('GET /chart-templates')).items.find((each) => each.id === id);

test('the platform admin hides what ships, or moves it to another plan', async () => {
  const tenant = await openTenant(served);
  const { ask, refused, admin, putOn, audited } = tenant;
  await putOn('team');
  await ask('PUT /catalogue/skill/triage-bug', { listed: true, minPlan: 'enterprise' }, admin);
  await ask('PUT /catalogue/skill/support-reply', { listed: false, minPlan: 'free' }, admin);
  await ask('PUT /catalogue/template/quality-team', { listed: true, minPlan: 'scale' }, admin);
  await ask('PUT /catalogue/template/support-team', { listed: false, minPlan: 'free' }, admin);

  expect((await skillIn(tenant, 'triage-bug')).locked).toMatch(/needs the Enterprise plan/);
  expect(await skillIn(tenant, 'support-reply')).toBeUndefined();
  expect(await templateIn(tenant, 'support-team')).toBeUndefined();
  const use = (templateId: string) => refused('POST /template-uses', { templateId, name: 'New' });
  expect(await use('support-team')).toMatch(/^404/);
  expect(await use('software-division')).toMatch(/^403 The template Quality team needs the Scale plan/);
  expect(await use('services-division')).toMatch(/^403 The template of its team Support is no longer offered/);
  expect(await refused('PUT /catalogue/skill/unknown', { listed: true, minPlan: 'free' }, admin)).toMatch(/^404/);
  expect(await refused('DELETE /catalogue/additions/triage-bug', undefined, admin)).toMatch(/^404 .* only be hidden/);
  expect(await audited('catalogue.curated')).toHaveLength(4);
});

test('a public skill reaches others once it is added, as the copy that was read, and a private one never', async () => {
  const [author, reader] = [await openTenant(served), await openTenant(served)];
  const { ask, refused, admin, home } = author;
  const add = ({ id }) => refused('POST /catalogue/additions', { versionId: id }, admin);
  const catalogue = () => ask('GET /catalogue', undefined, admin);
  const secret = await ownSkill(served.db, home.id, 'secret-sauce', 'private');
  const first = await ownSkill(served.db, home.id, 'check-contract', 'public');
  expect(JSON.stringify(await catalogue())).not.toContain('secret-sauce');
  expect(await add(secret)).toMatch(/^404 .* Only a live, public skill/);
  expect(await skillIn(reader, 'check-contract')).toBeUndefined();

  expect(await add(first)).toMatch(/^204/);
  expect((await catalogue()).offers).toEqual([]);
  const suggested = await reader.ask('GET /skill-suggestions?role=Paralegal');
  expect(suggested.items.map(({ id }) => id)).toEqual(['check-contract']);

  const second = await ownSkill(served.db, home.id, 'check-contract', 'public', '2.0.0');
  const copy = async () => (await catalogue()).wares.find(({ id }) => id === 'check-contract');
  expect([(await copy()).version, (await catalogue()).offers[0].renews]).toEqual(['1.0.0', true]);
  expect(await add(first)).toMatch(/^404/);
  await add(second);
  expect((await copy()).version).toBe('2.0.0');
  expect(await add(await ownSkill(served.db, home.id, 'review-api', 'public'))).toMatch(/^409 .* another skill/);

  await ownSkill(served.db, home.id, 'check-contract', 'private', '3.0.0');
  expect(await skillIn(reader, 'check-contract')).toBeUndefined();
  expect(await copy()).toMatchObject({ version: '2.0.0', withdrawn: true });
  await ask('DELETE /catalogue/additions/check-contract', undefined, admin);
  expect(await copy()).toBeUndefined();
});

test('in a managed organization, a platform admin alone hires and reconfigures', async () => {
  const [{ ask, refused, admin, home, design, audited }, other] = [await openTenant(served), await openTenant(served)];
  const manage = (managed: boolean) => ask(`PATCH /organizations/${home.id}`, { managed }, admin);
  const hire = { slug: 'qa', teamId: design };
  const path = `/employees/${(await ask('POST /employees', hire)).id}`;
  const edit = { basedOn: 1, persona: 'Be brief.' };
  await manage(true);
  expect(await manage(true)).toMatchObject({ managed: true });

  expect(await refused('POST /employees', hire)).toMatch(/^403 This organization is managed/);
  expect(await refused('POST /employees', { slug: 'product-owner' })).toMatch(/^403 This organization is managed/);
  expect(await refused(`POST ${path}/versions`, edit)).toMatch(/^403 This organization is managed/);
  expect(await refused(`PATCH ${path}`, { managed: false }, admin)).toMatch(/^409 The whole organization/);
  const { capabilities, teams } = await ask('GET /me');
  for (const held of [capabilities, teams[0].capabilities]) {
    expect(held).toEqual(expect.arrayContaining(['actions.approve', 'memory.govern']));
    expect(held).not.toContain('employee.configure');
  }
  expect(await ask('POST /employees', hire, admin)).toMatchObject({ managed: true });
  expect(await other.ask('POST /employees', { slug: 'qa' })).toMatchObject({ managed: false });

  await manage(false);
  expect(await ask(`POST ${path}/versions`, edit)).toMatchObject({ version: 2 });
  expect((await audited('organization.managed_set')).map(({ after }) => after.managed)).toEqual([true, false]);
});
