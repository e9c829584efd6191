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

test("an organization's template becomes standard, as the copy that was read", async () => {
  const [author, reader] = [await openTenant(served), await openTenant(served)];
  const { ask, refused, admin, home } = author;
  const roster = (name: string, seat = {}) => ({ kind: 'team', name, seats: [{ key: 'a', role: 'Counsel', ...seat }] });
  const write = (definition: object, by = author) => by.ask('POST /chart-templates', { definition });
  const add = ({ id, version }) => refused('POST /catalogue/templates', { templateId: id, version }, admin);
  const [first, namesake] = [await write(roster('Legal team')), await write(roster('Legal team'), reader)];
  const { id } = first;
  const offerings = [{ key: 'o', name: 'Advice', kind: 'service', teams: [{ key: 't', name: 'Legal', template: id }] }];
  const division = await write({ kind: 'division', name: 'Legal division', offerings });
  await ownSkill(served.db, home.id, 'house-rules', 'private');
  const secret = await write(roster('Secret team', { folder: 'generalist', skills: ['house-rules'] }));
  expect(await add(secret)).toMatch(/^400 Counsel: Add the skill "house-rules"/);
  expect(await add(division)).toMatch(/^400 Legal: Add its template/);
  expect(await templateIn(reader, id)).toBeUndefined();

  expect([await add(first), await add(division)]).toEqual(Array(2).fill(expect.stringMatching(/^204/)));
  expect(await add(namesake)).toMatch(/^409 .* another template called Legal team/);
  await reader.ask(`PUT /chart-templates/${namesake.id}`, {
    definition: roster('Legal team', { key: 'b' }),
    basedOn: 1,
  });
  await reader.ask('POST /template-uses', { templateId: division.id, name: 'Law' });
  const legal = async () => (await reader.teams()).find(({ name }) => name === 'Legal');
  expect(await legal()).toMatchObject({ seats: [{ role: 'Counsel' }] });

  const edit = { definition: roster('Legal team', { role: 'Solicitor' }), basedOn: 1 };
  expect(await reader.refused(`PUT /chart-templates/${id}`, edit)).toMatch(/^400 A standard template cannot/);
  const second = await ask(`PUT /chart-templates/${id}`, edit);
  expect(await templateIn(reader, id)).toMatchObject({ origin: 'catalogue', version: 1 });
  expect(await add(first)).toMatch(/^409 Its newest version is 2/);
  await ask(`PUT /catalogue/template/${id}`, { listed: true, minPlan: 'enterprise' }, admin);
  await add(second);
  await reader.putOn('team');
  expect(await templateIn(reader, id)).toMatchObject({ version: 2, locked: expect.stringContaining('Enterprise') });
  expect((await ask('GET /chart-templates')).items.filter((each) => each.id === id)).toMatchObject([{ origin: 'own' }]);
  expect((await ask('GET /catalogue', undefined, admin)).wares).toContainEqual(
    expect.objectContaining({ id, kind: 'template', source: expect.objectContaining({ id: home.id }) }),
  );

  await ask(`DELETE /catalogue/additions/${id}`, undefined, admin);
  expect(await templateIn(reader, id)).toBeUndefined();
  expect(await legal()).toMatchObject({ seats: [{ role: 'Counsel' }] });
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
