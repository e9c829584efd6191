import { describe, expect, test } from 'vitest';
import { PASSWORD } from '../support/api.js';
import { secretOf, servedForFile } from '../support/served.js';

const served = servedForFile();
const NEW_PASSWORD = 'another long phrase';

const invite = async (by, body) => secretOf((await by('POST /api/v1/invitations', { body })).body.url);
const accept = (body, browser = served.api.nobody()) => browser('POST /api/v1/auth/invitation', { body });
const offerReset = (by, id: string) => by('POST /api/v1/people/{id}/reset-link', { params: { id } });
const reset = (url: string) =>
  served.api.nobody()('POST /api/v1/auth/reset', { body: { token: secretOf(url), password: NEW_PASSWORD } });
const tokenOf = async (person) =>
  served.api.withToken((await person('POST /api/v1/tokens', { body: { name: 'Script' } })).body.secret);
const statusOf = async (person) => (await person('GET /api/v1/me')).status;

describe('an invitation', () => {
  test('brings a newcomer into one team, once, and is not used up by a mistake', async () => {
    const acme = await served.organization();
    const lead = await served.api.as('team_owner', acme, acme.team.id);
    const token = await invite(lead, { email: 'Grace@Example.com ', role: 'member', scopeId: acme.team.id });
    const browser = served.api.nobody();
    expect((await browser('POST /api/v1/auth/link', { body: { kind: 'invitation', token } })).body).toEqual({
      email: 'grace@example.com',
      hasAccount: false,
      invitation: { organization: acme.name, scope: 'Design', role: 'member' },
    });
    expect((await accept({ token, name: 'Grace', password: 'short' })).status).toBe(400);
    expect((await accept({ token, name: 'Grace', password: PASSWORD }, browser)).body).toEqual({
      organization: acme.slug,
    });
    expect((await browser('GET /api/v1/me')).body).toMatchObject({
      capabilities: [],
      teams: [{ name: 'Design', capabilities: expect.arrayContaining(['tasks.work']) }],
    });
    expect((await accept({ token, name: 'Eve', password: PASSWORD })).status).toBe(404);
  });

  test("never sets the password of an existing account, so an owner cannot take over another organization's", async () => {
    const [acme, rival] = [await served.organization(), await served.organization()];
    const person = await served.api.as('owner', rival);
    const token = await invite(await served.api.as('owner', acme), { email: person.email, role: 'viewer' });
    expect((await accept({ token, name: 'Eve', password: NEW_PASSWORD })).status).toBe(400);
    expect((await person('GET /api/v1/organizations')).body.items).toHaveLength(1);
    expect((await accept({ token, password: PASSWORD })).status).toBe(200);
    expect((await person('GET /api/v1/organizations')).body.items).toHaveLength(2);
  });

  test('dies when it expires, or when whoever made it is demoted', async () => {
    const acme = await served.organization();
    const [owner, demoted] = [await served.api.as('owner', acme), await served.api.as('owner', acme)];
    const late = await invite(owner, { email: 'late@example.com', role: 'viewer' });
    await served.db.oneTimeLink.updateMany({ where: { email: 'late@example.com' }, data: { expiresAt: new Date(0) } });
    const backDoor = await invite(demoted, { email: 'spare@example.com', role: 'owner' });
    await owner('POST /api/v1/memberships', { body: { userId: demoted.id, role: 'viewer' } });
    for (const token of [late, backDoor])
      expect((await accept({ token, name: 'A', password: PASSWORD })).status).toBe(404);
  });
});

test('a team owner, even of the whole organization, can neither make nor unmake an owner', async () => {
  const acme = await served.organization();
  const [owner, lead] = [await served.api.as('owner', acme), await served.api.as('team_owner', acme)];
  await served.api.as('owner', acme);
  const replies = await Promise.all([
    lead('POST /api/v1/invitations', { body: { email: 'me@example.com', role: 'owner' } }),
    lead('POST /api/v1/memberships', { body: { userId: lead.id, role: 'owner' } }),
    lead('POST /api/v1/memberships', { body: { userId: owner.id, role: 'viewer' } }),
    lead('DELETE /api/v1/memberships/{id}', { params: { id: owner.membershipId } }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([403, 403, 403, 403]);
});

describe('a reset link', () => {
  test("works once, and ends the account's sessions and tokens", async () => {
    const acme = await served.organization();
    const person = await served.api.as('member', acme);
    const script = await tokenOf(person);
    const { url } = (await offerReset(await served.api.as('owner', acme), person.id)).body;
    expect([(await reset(url)).status, (await reset(url)).status]).toEqual([204, 404]);
    expect([await statusOf(person), await statusOf(script)]).toEqual([401, 401]);
  });

  test('from an owner does not open an account with rights elsewhere, even rights gained since', async () => {
    const [acme, rival] = [await served.organization(), await served.organization()];
    const [owner, person] = [await served.api.as('owner', acme), await served.api.as('member', acme)];
    const { url } = (await offerReset(owner, person.id)).body;
    await served.db.membership.create({
      data: { organizationId: rival.id, scopeId: rival.id, userId: person.id, role: 'owner' },
    });
    expect([(await reset(url)).status, (await offerReset(owner, person.id)).status]).toEqual([404, 403]);

    const admin = await served.api.as('platform_admin', acme);
    expect((await offerReset(await tokenOf(admin), person.id)).status).toBe(403);
    expect((await reset((await offerReset(admin, person.id)).body.url)).status).toBe(204);
  });
});

describe('removing a person', () => {
  test('ends their sessions and tokens, and they cannot sign in again', async () => {
    const acme = await served.organization();
    const [owner, person] = [await served.api.as('owner', acme), await served.api.as('member', acme)];
    const script = await tokenOf(person);
    expect(await statusOf(script)).toBe(200);
    await owner('DELETE /api/v1/people/{id}', { params: { id: person.id } });
    expect([await statusOf(person), await statusOf(script)]).toEqual([401, 401]);
    const body = { email: person.email, password: PASSWORD };
    expect((await served.api.nobody()('POST /api/v1/auth/sign-in', { body })).status).toBe(403);
    expect(await served.db.session.count({ where: { userId: person.id } })).toBe(0);
  });

  test('leaves one owner, when six step down at once in three ways', async () => {
    const acme = await served.organization();
    const owners = await Promise.all(Array.from({ length: 6 }, () => served.api.as('owner', acme)));
    const ways = [
      (owner) => owner('DELETE /api/v1/people/{id}', { params: { id: owner.id } }),
      (owner) => owner('DELETE /api/v1/memberships/{id}', { params: { id: owner.membershipId } }),
      (owner) => owner('POST /api/v1/memberships', { body: { userId: owner.id, role: 'viewer' } }),
    ];
    const replies = await Promise.all(owners.map((owner, index) => ways[index % 3](owner)));
    expect(replies.filter(({ status }) => status >= 400)).toMatchObject([{ status: 409 }]);
    expect(await served.db.membership.count({ where: { organizationId: acme.id, role: 'owner' } })).toBe(1);
  });
});

describe('a token', () => {
  test("stays inside its organization, even a platform admin's, and only its holder or an owner revokes it", async () => {
    const [acme, rival] = [await served.organization(), await served.organization()];
    const admin = await served.api.as('platform_admin', acme);
    const { id, secret } = (await admin('POST /api/v1/tokens', { body: { name: 'Script' } })).body;
    const script = served.api.withToken(secret);
    expect(JSON.stringify([await served.db.apiToken.findMany(), await served.db.auditEvent.findMany()])).not.toContain(
      secret,
    );
    expect((await script('GET /api/v1/teams', { headers: { 'Cadre-Organization': rival.slug } })).status).toBe(404);
    expect((await script('POST /api/v1/organizations', { body: { slug: 'more', name: 'More' } })).status).toBe(403);

    const revokeAs = async (role) =>
      (await (await served.api.as(role, acme))('DELETE /api/v1/tokens/{id}', { params: { id } })).status;
    expect([await revokeAs('team_owner'), await statusOf(script)]).toEqual([404, 200]);
    expect([await revokeAs('owner'), await statusOf(script)]).toEqual([204, 401]);
  });

  test('from the command works where nobody has signed up, and its operator is no stand-in for an owner', async () => {
    const cadre = (...args: string[]) => served.deployment.cadre(args, { env: { CADRE_ORG: 'fresh' } });
    const { stdout } = await cadre('token');
    expect(stdout).toMatch(/^cadre_[\w-]{43}\n$/);
    const operator = served.api.withToken(stdout.trim());
    const { body: me } = await operator('GET /api/v1/me');
    expect(me).toMatchObject({ user: { platformAdmin: false }, organization: { slug: 'fresh' } });
    expect((await operator('POST /api/v1/teams', { body: { name: 'First' } })).status).toBe(201);

    const owner = await served.api.as('owner', me.organization);
    expect((await operator('DELETE /api/v1/people/{id}', { params: { id: owner.id } })).status).toBe(409);
    const [id] = /[\da-f-]{36}/.exec((await cadre('token', 'list')).stdout);
    expect([(await cadre('token', 'revoke', id)).code, await statusOf(operator)]).toEqual([0, 401]);
  });
});

test('the command promotes a person, lists them and resets their password', async () => {
  const { email } = await served.api.as('viewer', await served.organization('listed'));
  const user = async (...args: string[]) => (await served.deployment.cadre(['user', ...args])).stdout;
  await user('promote', email);
  expect(await user('list')).toMatch(new RegExp(`${email} +Test viewer +platform admin, viewer in listed`));
  expect((await reset((await user('reset', email.toUpperCase())).trim())).status).toBe(204);
});

test('leaving the demo gives a platform admin the default organization, however often it is asked', async () => {
  const admin = await served.api.as('platform_admin', await served.organization('demo'));
  const replies = await Promise.all([1, 2].map(() => admin('POST /api/v1/organizations/default')));
  expect(replies.map(({ body }) => body)).toMatchObject([{ slug: 'default', demo: false }, replies[0].body]);
  expect(await served.db.membership.findMany({ where: { userId: admin.id } })).toMatchObject([{ role: 'owner' }]);
});
