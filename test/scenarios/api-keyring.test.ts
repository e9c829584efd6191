import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { type Keyring, parseKeyring } from '../../domain/keyring.js';
import { openCredential, sealCredential } from '../../store/credentials.js';
import { unsealSecret } from '../../store/secrets.js';
import { caller } from '../support/api.js';
import { connectCode, connectEmbedder } from '../support/code-search.js';
import { scratchFolder } from '../support/deployment.js';
import { startFakeJira } from '../support/fake-jira.js';
import { startFakeModel } from '../support/fake-model.js';
import { startFakeSlack } from '../support/fake-slack.js';
import { startGitHost } from '../support/git-host.js';
import { readHistory } from '../support/history.js';
import { openLiveOffice, quickBooksForTest } from '../support/live-office.js';
import { startMailbox } from '../support/mailbox.js';
import { filesystemAt, startDesk } from '../support/mcp-servers.js';
import { addReceiver } from '../support/receiver.js';
import { connectForge } from '../support/repositories.js';
import { servedForFile } from '../support/served.js';
import { skillFiles } from '../support/skills.js';
import { openTeams } from '../support/teams.js';

// `cadre api` has a home and a keyring of its own. The API in this process only signs people in.
const served = servedForFile();
let [apiEnv, url, worker] = [{} as Record<string, string>, '', undefined];
const apiKeyring = () => parseKeyring(readFileSync(apiEnv.CADRE_KEYS, 'utf8'));

async function startWorker() {
  worker = served.deployment.spawn(['worker'], { env: { CADRE_TOOL_PROGRAMS: 'false' } });
  await worker.waitFor(/The worker is running/);
}

beforeAll(async () => {
  const home = scratchFolder('api-home-');
  apiEnv = { CADRE_HOME: home, CADRE_KEYS: join(home, 'api-keys') };
  expect(await served.deployment.cadre(['keys', 'api', '--out', apiEnv.CADRE_KEYS])).toMatchObject({ code: 0 });
  [[, url]] = await Promise.all([
    served.deployment.spawn(['api'], { env: apiEnv }).waitFor(/Portal +(\S+)/),
    startWorker(),
  ]);
});

const apart = () => ({
  ...served,
  api: { ...served.api, as: async (role, of) => caller(url, (await served.api.as(role, of)).headers) },
});

async function closing<T extends { close(): unknown }>(starting: Promise<T>) {
  const started = await starting;
  onTestFinished(async () => void (await started.close()));
  return started;
}

/** Every table, every stored credential as far as the keyring opens it, and every errand's history. */
async function allThatOpens(keyring: Keyring) {
  const seen: unknown[] = await served.db
    .$queryRaw`SELECT query_to_xml(format('SELECT * FROM %I', tablename), true, false, '')::text
    FROM pg_tables WHERE schemaname = 'public'`;
  for (const row of await served.db.credential.findMany())
    seen.push(openCredential(keyring, row), await unsealSecret(keyring, row).catch(() => null));
  const query = `WorkflowType = 'errand' AND TaskQueue = '${served.taskQueue}'`;
  for await (const { workflowId } of served.temporal.workflow.list({ query }))
    seen.push(await readHistory(served, workflowId));
  return JSON.stringify(seen);
}

/** The full keyring finds each, which shows that the search would. */
async function expectHidden(...secrets: string[]) {
  const [ofApi, ofWorker] = [await allThatOpens(apiKeyring()), await allThatOpens(served.keyring)];
  expect(secrets.filter((secret) => ofWorker.includes(secret))).toEqual(secrets);
  expect(secrets.filter((secret) => ofApi.includes(secret))).toEqual([]);
}

test('a source is connected by consent, tested and read, and the API can open none of its tokens', async () => {
  const [office, books] = await Promise.all([openLiveOffice(apart()), quickBooksForTest()]);
  const { consentUrl } = await office.connect(books.app);
  await expectHidden(books.app.secret.clientSecret);
  const back = new URL((await fetch(consentUrl, { redirect: 'manual' })).headers.get('Location'));
  const finish = () => office.ask('POST /sources/consents', Object.fromEntries(back.searchParams));
  expect(await finish()).toEqual({ name: 'quickbooks' });
  await expect(finish()).rejects.toThrow(/"status":400.*used already/);
  const { items } = await office.ask('GET /audit');
  expect(items.find(({ action }) => action === 'connection.created').actor.type).toBe('user');

  books.expireAccessTokens();
  expect(await office.ask('POST /sources/connections/quickbooks/test')).toMatchObject({ ok: true });
  expect((await office.run('2026-12-17')).value('cash')).toBe(404511.54);

  const rows = await served.db.credential.findMany({ where: { organizationId: office.organization.id } });
  expect(rows.map(({ name }) => name)).toEqual([expect.stringMatching(/^source\//)]);
  const { secret } = await unsealSecret(served.keyring, rows[0]);
  await expectHidden(secret.clientSecret, secret.accessToken, secret.refreshToken);
});

test('models are connected, tested and used, for work and for search, with keys that the API cannot open', async () => {
  const teams = await closing(openTeams(apart()));
  const [{ id }] = await teams.list('/models');
  expect(await teams.ask(`POST /models/${id}/test`)).toMatchObject({ ok: true });
  await teams.held(await teams.assign());
  expect(teams.model.requests.length).toBeGreaterThan(1);

  const embedder = await connectEmbedder(teams);
  const code = await connectCode(teams);
  await code.embedded();
  expect(await code.search('reimburse')).toMatchObject({ byMeaning: true });
  await expectHidden(teams.model.key, embedder.key, code.host.token);
});

test('repositories, trackers and skills are managed with tokens that the API cannot open', async () => {
  const [teams, jira, git] = await Promise.all(
    [openTeams(apart(), { connected: false }), startFakeJira(), startGitHost('cadre', 'tok-skills-8Rf3Lk')].map(
      closing,
    ),
  );
  const admin = await teams.admin();
  const { forge, repository } = await connectForge(teams, 'github');
  const edit = (body) => teams.ask(`PATCH /repositories/${repository.id}`, body);
  expect(await edit({ name: 'store' })).toMatchObject({ name: 'store', hasToken: true, hasWebhookSecret: true });
  await expect(edit({ token: 'mistyped' })).rejects.toThrow('The host refused access');

  const choose = (body) => teams.ask(`PUT /teams/${teams.product.id}/tracker`, body, admin);
  await choose({ kind: 'repository', repositoryId: repository.id });
  const config = { siteUrl: jira.siteUrl, email: jira.email };
  await teams.ask('PUT /sources/connections/jira', { type: 'jira', config, secret: { token: jira.options.token } });
  await expect(choose({ kind: 'jira', project: 'NONE' })).rejects.toThrow('has no project NONE');
  await choose({ kind: 'jira', project: 'WEB' });

  const webhookSecret = 'hook-2Xs7Mc4Vd9Bn5Kq';
  await teams.ask('PUT /skill-repository', { host: 'gitea', url: git.url, token: git.token, webhookSecret });
  const { commit } = await teams.ask('POST /skills/write-spec/versions', {
    files: skillFiles('Be brief.'),
    message: 'Add it',
    basedOn: null,
  });
  expect(readFileSync(join(git.path, 'refs/heads/main'), 'utf8').trim()).toBe(commit);
  await expectHidden(forge.token, jira.options.token, git.token);
  expect(await allThatOpens(apiKeyring())).toContain(webhookSecret);
});

test('mail, Slack, a tool server and a webhook work with secrets that the API cannot open', async () => {
  const office = await openLiveOffice(apart());
  const [mailbox, slack, desk] = await Promise.all(
    [startMailbox({ user: 'cadre', pass: 'mail-pass-3Gh7' }), startFakeSlack(), startDesk()].map(closing),
  );
  for (const [channel, { setup }] of Object.entries({ email: mailbox, slack })) {
    expect(await office.ask(`PUT /channels/${channel}`, setup)).toMatchObject({ origin: 'portal' });
    expect(await office.ask(`POST /channels/${channel}/test`)).toMatchObject({ ok: true });
  }

  const receiver = await closing(addReceiver(apart().api, office.organization, { events: ['run.completed'] }));
  const add = (body) => receiver.admin('POST /api/v1/tool-servers', { body });
  const { body: server } = await add({ name: 'Desk', address: desk.address, secrets: { token: desk.token } });
  expect(await office.ask(`POST /tool-servers/${server.id}/check`)).toMatchObject({ problem: null });
  const program = await add({ name: 'Files', address: filesystemAt(scratchFolder()) });
  expect(program.body).toMatchObject({ status: 400, detail: expect.stringContaining('starts no programs') });

  const { secret } = await office.ask(`POST /webhooks/${receiver.id}/secret`, {});
  await office.ask(`POST /webhooks/${receiver.id}/test`);
  await receiver.reaches('sent');
  for (const key of [secret, receiver.secret]) receiver.verify(receiver.requests[0], key);
  await expectHidden(new URL(mailbox.setup.url).password, slack.setup.token, desk.token, secret, receiver.secret);
  expect((await office.ask('GET /webhooks')).items).toMatchObject([{ url: receiver.url }]);
  expect(JSON.stringify(await served.db.webhook.findMany())).not.toContain('path-secret');
});

test('an address that is rewritten in the database is sent no stored secret', async () => {
  const [teams, desk, other] = await Promise.all(
    [openTeams(apart()), startDesk(), startFakeModel({ key: '' })].map(closing),
  );
  const { db, organization } = teams;
  const where = { organizationId: organization.id };
  const books = await quickBooksForTest();
  const { config } = books.connection();
  await teams.ask('PUT /sources/connections/quickbooks', books.connection());
  const { repository } = await connectForge(teams, 'github');
  const setup = { name: 'Desk', address: desk.address, secrets: { token: desk.token } };
  const server = await teams.ask('POST /tool-servers', setup, await teams.admin());
  const [model] = await teams.list('/models');

  await db.modelConnection.updateMany({ where, data: { url: other.url } });
  await db.connection.updateMany({ where, data: { config: { ...config, baseUrl: other.url, tokenUrl: other.url } } });
  await db.repository.updateMany({ where, data: { url: `${other.url}/shop.git` } });
  await db.toolServer.update({ where: { id: server.id }, data: { address: { ...desk.address, url: other.url } } });
  for (const endpoint of [
    `POST /api/v1/models/${model.id}/test`,
    'POST /api/v1/sources/connections/quickbooks/test',
    `POST /api/v1/tool-servers/${server.id}/check`,
  ])
    await teams.call(endpoint);
  await teams.call(`PATCH /api/v1/repositories/${repository.id}`, { body: {} });

  const paths = new Set(other.requests.map(({ path }) => path.replace(/\.git.*/, '')));
  expect(paths).toEqual(new Set(['/v1/chat/completions', '/v1', '/v1/shop']));
  expect(other.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test('a rotation renews both keyrings while the API and the worker run', async () => {
  const teams = await closing(openTeams(apart()));
  const [{ id }] = await teams.list('/models');
  const full = join(served.deployment.home, 'keys');
  const slip = await served.deployment.cadre(['keys', 'api', '--out', full]);
  expect(slip.stderr).toContain('so it is not replaced');

  expect(await served.deployment.cadre(['keys', 'rotate', '--api-out', apiEnv.CADRE_KEYS])).toMatchObject({ code: 0 });
  expect(apiKeyring()).toMatchObject({ versions: [1, 2], full: false });
  expect(await served.db.credential.count({ where: { keyVersion: 1 } })).toBe(0);
  expect(await teams.ask(`POST /models/${id}/test`)).toMatchObject({ ok: true });
  await expectHidden(teams.model.key);
});

test.each([['worker'], ['start'], ['keys', 'rotate']])(
  "%s says that it was given the API's keyring, and stops",
  async (...args) => {
    const keys = join(scratchFolder(), 'keys');
    writeFileSync(keys, readFileSync(apiEnv.CADRE_KEYS));
    const { code, stderr } = await served.deployment.cadre(args, { env: { CADRE_KEYS: keys } });
    expect([code, stderr]).toEqual([2, expect.stringContaining("needs the full keyring, and was given the API's")]);
  },
);

test('with no worker the API says so and nothing is done later, and a worker seals what an earlier release stored', async () => {
  const [teams, desk] = await Promise.all([openTeams(apart()), startDesk('desk-token-earlier')].map(closing));
  const setup = { name: 'Desk', address: desk.address, secrets: { token: desk.token } };
  const server = await teams.ask('POST /tool-servers', setup, await teams.admin());
  const [{ id }] = await teams.list('/models');
  await worker.stop();
  const reply = await teams.call(`POST /api/v1/models/${id}/test`);
  expect(reply.body).toMatchObject({ status: 503, detail: expect.stringContaining('No worker answered') });

  const organizationId = teams.organization.id;
  const earlier = {
    [`model/${id}`]: { url: teams.model.url, key: teams.model.key },
    [`tools/${server.id}`]: setup.secrets,
  };
  for (const [name, secret] of Object.entries(earlier)) {
    const where = { organizationId, name };
    await served.db.credential.updateMany({
      where,
      data: { ...sealCredential(served.keyring, where, secret), forWorkers: null },
    });
  }
  const hook = { organizationId, name: 'Earlier', url: `${desk.address.url}/path-secret`, paused: true };
  await served.db.webhook.create({ data: hook });
  expect(await allThatOpens(apiKeyring())).toContain(desk.token);
  expect((await served.deployment.cadre(['api'], { env: apiEnv })).stderr).toContain('Start a worker first');

  await startWorker();
  await expectHidden(teams.model.key, desk.token);
  expect(await teams.ask(`POST /tool-servers/${server.id}/check`)).toMatchObject({ problem: null });
  expect(await teams.ask(`POST /models/${id}/test`)).toMatchObject({ ok: true });
  expect(teams.model.requests).toHaveLength(1);
  expect(await teams.list('/webhooks')).toMatchObject([{ url: hook.url }]);
  expect(JSON.stringify(await served.db.webhook.findMany())).not.toContain('path-secret');
});
