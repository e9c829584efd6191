import dns from 'node:dns/promises';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { limitPrivateHosts } from '../../integrations/address-guard.js';
import { openChannel } from '../../integrations/channels/index.js';
import { openProvider } from '../../integrations/git/index.js';
import { exchange } from '../../integrations/sources/live/reply.js';
import { caller } from '../support/api.js';
import { startFakeModel } from '../support/fake-model.js';
import { startFakeSlack } from '../support/fake-slack.js';
import { startGitHost } from '../support/git-host.js';
import { quickBooksForTest } from '../support/live-office.js';
import { startMailbox } from '../support/mailbox.js';
import { servedForFile } from '../support/served.js';

const served = servedForFile();

afterEach(() => {
  vi.restoreAllMocks();
  limitPrivateHosts(undefined);
});

async function closing<T extends { close(): unknown }>(starting: Promise<T>) {
  const started = await starting;
  onTestFinished(async () => void (await started.close()));
  return started;
}

test('with CADRE_PRIVATE_HOSTS, a listed address works and no other private one is reached', async () => {
  const [listed, other, git, mailbox, slack] = await Promise.all(
    [startFakeModel(), startFakeModel(), startGitHost('cadre'), startMailbox(), startFakeSlack()].map(closing),
  );
  const books = await quickBooksForTest();
  const organization = await served.organization();
  const admin = await served.api.as('platform_admin', organization);
  const earlier = await admin('POST /api/v1/models', { body: { name: 'Before the limit', ...other.setup } });

  const api = served.deployment.spawn(['api'], { env: { CADRE_PRIVATE_HOSTS: new URL(listed.url).host } });
  const call = caller((await api.waitFor(/Portal +(\S+)/))[1], admin.headers);
  const ask = async (endpoint: string, body?) => (await call(endpoint.replace(' /', ' /api/v1/'), { body })).body;
  const { id } = await ask('POST /models', { name: 'Local', ...listed.setup });
  expect(await ask(`POST /models/${id}/test`)).toMatchObject({ ok: true });

  await ask('PUT /channels/email', mailbox.setup);
  await ask('PUT /channels/slack', slack.setup);
  const repository = { host: 'gitea', url: git.url, token: git.token };
  for (const [endpoint, body] of [
    ['POST /models', { name: 'Other', ...other.setup }],
    [`POST /models/${earlier.body.id}/test`],
    ['PUT /sources/connections/quickbooks', books.connection()],
    ['PUT /skill-repository', repository],
    ['POST /repositories', { ...repository, teamId: organization.team.id }],
    ['POST /tool-servers', { name: 'Desk', address: { transport: 'http', url: other.url, allowPrivate: true } }],
    ['POST /webhooks', { name: 'Hook', url: other.url, events: ['run.completed'], allowPrivate: true }],
    ['POST /channels/email/test'],
    ['POST /channels/slack/test'],
  ] as [string, object?][])
    expect(JSON.stringify(await ask(endpoint, body)), endpoint).toContain('CADRE_PRIVATE_HOSTS');
  expect([other.requests, git.asked, books.requests]).toEqual([[], [], []]);
});

/**
 * `localhost` is checked as 127.0.0.2, which is listed and leads to `url`. Any later lookup, by the injected resolver
 * or by the machine's, gives 127.0.0.1, where a decoy counts who comes.
 */
async function rebinding(url: string) {
  const moved = new URL(url);
  const target = Number(moved.port);
  let strays = 0;
  const decoy = createServer((socket) => {
    strays++;
    socket.destroy();
  }).listen(0, '127.0.0.1');
  await once(decoy, 'listening');
  const { port } = decoy.address();
  const relay = createServer((socket) => {
    const onward = connect(target, '127.0.0.1').on('error', () => socket.destroy());
    socket
      .on('error', () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  }).listen(port, '127.0.0.2');
  await once(relay, 'listening');
  onTestFinished(() => void [decoy, relay].map((server) => server.close()));

  limitPrivateHosts([{ host: '127.0.0.2' }]);
  vi.spyOn(dns, 'lookup')
    .mockResolvedValueOnce([{ address: '127.0.0.2', family: 4 }])
    .mockResolvedValue([{ address: '127.0.0.1', family: 4 }]);
  moved.host = `localhost:${port}`;
  return { url: moved.href, strays: () => strays };
}

test('Git connects to the address that was checked, and checks again for its next use', async () => {
  const git = await closing(startGitHost('cadre'));
  const { url, strays } = await rebinding(git.url);
  const provider = openProvider(served.settings, {
    organizationId: '',
    host: 'gitea',
    url,
    secrets: { url, token: git.token },
  });
  const change = [{ 'README.md': 'Hello' }, { author: 'Cadre', message: 'Begin' }] as const;
  expect(await provider.open('main', (revision) => revision.push(...change))).toMatch(/^[\da-f]{40}$/);
  await expect(provider.head('main')).rejects.toThrow('localhost is not a public address');
  expect(strays()).toBe(0);
});

test("so does a request to a source or to a Git host's API", async () => {
  const service = await closing(startFakeModel());
  const { url, strays } = await rebinding(service.url);
  const ask = (publicOnly = false) => exchange('It', new URL(url), {}, { publicOnly });
  await ask();
  await expect(ask(true)).rejects.toThrow('Only a platform admin');
  expect([service.requests.length, strays()]).toEqual([1, 0]);
});

test('so does mail', async () => {
  const { url, strays } = await rebinding((await closing(startMailbox())).setup.url);
  const channel = await openChannel({ channel: 'email', url });
  expect([(await channel.test()).ok, (await channel.test()).ok, strays()]).toEqual([true, false, 0]);
});
