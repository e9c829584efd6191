import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { generateKeys, parseKeyring } from '../../domain/keyring.js';
import { createPayloadCodec } from '../../integrations/payload-codec.js';
import { readSettings } from '../../settings.js';
import { loadChannelSetup, saveChannel } from '../../store/channels.js';
import { caller, PASSWORD, serveApi } from '../support/api.js';
import { startFakeSlack } from '../support/fake-slack.js';
import { startMailbox } from '../support/mailbox.js';
import { servedForFile } from '../support/served.js';

const served = servedForFile();
const LOGIN = { user: 'mailer', pass: 'tangerine-9' };
const TEST = 'POST /api/v1/channels/{channel}/test';

/** The API with both providers in its environment for one organization, and all that it logs and replies. */
async function serveWithProviders() {
  const [slack, mailbox] = [await startFakeSlack(), await startMailbox(LOGIN)];
  const named = await served.organization();
  const settings = readSettings({ ...served.deployment.env, ...slack.env, ...mailbox.env, CADRE_ORG: named.slug });
  const said: string[] = [];
  const api = await serveApi({
    ...served,
    settings,
    log: pino({ level: 'debug' }, { write: (line) => said.push(line) }),
  });
  for (const each of [slack, mailbox, api]) onTestFinished(async () => void (await each.close()));
  async function ownerOf(organization) {
    const owner = await api.as('owner', organization);
    return async (...request: Parameters<typeof owner>) => {
      const reply = await owner(...request);
      said.push(reply.text);
      return reply;
    };
  }
  return { slack, mailbox, named, said, ownerOf };
}

const origins = async (owner) => (await owner('GET /api/v1/channels')).body.items.map(({ origin }) => origin);

describe('connections', () => {
  test("the environment's serve one organization, and a stored one takes their place until it is removed", async () => {
    const { named, ownerOf } = await serveWithProviders();
    const [owner, other] = [await ownerOf(named), await ownerOf(await served.organization())];
    const slack = { params: { channel: 'slack' } };
    expect(await origins(owner)).toEqual(['environment', 'environment']);
    expect(await origins(other)).toEqual(['none', 'none']);
    expect((await other(TEST, slack)).body).toEqual({ ok: false, message: 'It is not connected yet.' });

    await owner('PUT /api/v1/channels/slack', { body: { token: 'xoxb-mistyped' } });
    expect(await origins(owner)).toEqual(['portal', 'environment']);
    expect((await owner(TEST, slack)).body).toMatchObject({
      ok: false,
      message: expect.stringMatching('invalid_auth'),
    });

    expect((await owner('DELETE /api/v1/channels/{channel}', slack)).status).toBe(204);
    expect((await owner(TEST, slack)).body).toMatchObject({ ok: true });
  });

  test('no credential is returned, logged, audited or stored readably, even when it is wrong', async () => {
    const { slack, mailbox, said, ownerOf } = await serveWithProviders();
    const acme = await served.organization();
    const owner = await ownerOf(acme);
    const { token, apiUrl } = slack.setup;
    const { url } = mailbox.setup;
    for (const [channel, body, status, ok] of [
      ['slack', { token: `${token}-wrong`, apiUrl }, 200, false],
      ['slack', { token, apiUrl }, 200, true],
      ['slack', { token: `${token}\nX-Header: 1`, apiUrl }, 400, true],
      ['slack', { token, apiUrl: token }, 400, true],
      ['slack', `{"token": ${token}}`, 400, true],
      ['email', { url: url.replace(LOGIN.pass, `${LOGIN.pass}-wrong`) }, 200, false],
      ['email', { url, from: 'ops@agency.example' }, 200, true],
      ['email', { url: url.replace(LOGIN.pass, `${LOGIN.pass}/1`) }, 400, true],
      ['email', { url, from: url }, 400, true],
    ] as const) {
      expect((await owner(`PUT /api/v1/channels/${channel}`, { body })).status).toBe(status);
      expect((await owner(TEST, { params: { channel } })).body.ok).toBe(ok);
    }
    expect(await origins(owner)).toEqual(['portal', 'portal']);
    const { items } = (await owner('GET /api/v1/audit', { query: { targetType: 'channel' } })).body;
    expect(items.map(({ action }) => action).join()).toBe(
      'channel.replaced,channel.connected,channel.replaced,channel.connected',
    );

    const stored = (await served.db.credential.findMany()).map(({ sealed }) => Buffer.from(sealed).toString('latin1'));
    const everything = [...said, ...stored, JSON.stringify(await served.db.auditEvent.findMany())].join('\n');
    expect(everything).not.toMatch(/xoxb-test|tangerine/);
  });

  test("a credential copied to another organization's row does not open", async () => {
    const [acme, other] = [await served.organization(), await served.organization()];
    await saveChannel(acme.scope, { channel: 'slack', token: 'xoxb-acme' });
    const row = await served.db.credential.findFirstOrThrow({ where: { organizationId: acme.id } });
    await served.db.credential.create({ data: { ...row, organizationId: other.id } });
    await expect(loadChannelSetup(other.scope, served.settings, 'slack')).rejects.toThrow('does not open');
    await served.db.credential.deleteMany({ where: { organizationId: other.id } });
  });
});

describe('rotating the keys', () => {
  const file = () => join(served.deployment.home, 'keys');
  const versionsInUse = async () => [
    ...new Set(
      [...(await served.db.credential.findMany()), ...(await served.db.personKey.findMany())].map(
        ({ keyVersion }) => keyVersion,
      ),
    ),
  ];

  test('two rotations at once lose nothing, and a running process, its sessions and the audit log carry on', async () => {
    const acme = await served.organization();
    const owner = await served.api.as('owner', acme);
    await owner('POST /api/v1/auth/sign-in', { body: { email: owner.email, password: PASSWORD } });
    await owner('PUT /api/v1/channels/slack', { body: { token: 'xoxb-kept' } });
    const codec = createPayloadCodec(served.keyring);
    const history = await codec.encode([{ data: Buffer.from('before') }]);

    const rotations = await Promise.all([1, 2].map(() => served.deployment.cadre(['keys', 'rotate'])));
    expect(rotations).toMatchObject([{ code: 0 }, { code: 0 }]);
    expect(parseKeyring(readFileSync(file(), 'utf8')).versions).toEqual([1, 2, 3]);
    expect(statSync(file()).mode & 0o777).toBe(0o600);
    expect(await versionsInUse()).toEqual([3]);

    expect(await loadChannelSetup(acme.scope, served.settings, 'slack')).toMatchObject({ token: 'xoxb-kept' });
    expect(String((await codec.decode(history))[0].data)).toBe('before');
    expect((await owner('POST /api/v1/teams', { body: { name: 'Sales' } })).status).toBe(201);

    const restarted = await serveApi(await served.deployment.open());
    onTestFinished(restarted.close);
    const audit = await caller(restarted.url, owner.headers)('GET /api/v1/audit');
    expect(audit.text).toContain('keys.rotated');
    expect(audit.text).toContain(owner.email);
    expect(await served.deployment.cadre(['audit', 'verify'])).toMatchObject({ code: 0 });
  });

  test('a rotation that stopped after adding its key leaves all readable, and is finished with keys from CADRE_KEYS', async () => {
    const acme = await served.organization();
    await saveChannel(acme.scope, { channel: 'slack', token: 'xoxb-kept' });
    appendFileSync(file(), generateKeys(9));
    expect(await loadChannelSetup(acme.scope, served.settings, 'slack')).toMatchObject({ token: 'xoxb-kept' });

    const env = { CADRE_KEYS: readFileSync(file(), 'utf8') };
    const refused = await served.deployment.cadre(['keys', 'rotate'], { env });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('cadre keys reseal') });
    expect(await served.deployment.cadre(['keys', 'reseal'], { env })).toMatchObject({ code: 0 });
    expect(await versionsInUse()).toEqual([9]);
  });

  test.each(['damaged', generateKeys()])(
    'a running process keeps its keys when the file is overwritten (%#)',
    (text) => {
      const [kept, sealed] = [readFileSync(file()), served.keyring.seal('test', Buffer.from('kept'))];
      onTestFinished(() => writeFileSync(file(), kept));
      writeFileSync(file(), text);
      expect(String(served.keyring.open('test', sealed))).toBe('kept');
    },
  );
});
