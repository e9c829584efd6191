import { createHmac } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { commitSkill } from '../../../api/orchestration/skills.js';
import { scratchFolder } from '../../support/deployment.js';
import { startGitHost } from '../../support/git-host.js';
import { officesForFile } from '../../support/offices.js';
import { cloneInto, inFolder, nextRun, skillFiles, syncedTo } from '../../support/skills.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const { served } = offices;

const SECRET = 'hook-6Tn3Vb8Qw1Zx5Lp0';
const hex = (secret: string, body: string) => createHmac('sha256', secret).update(body).digest('hex');
const plain = (ref: string) => JSON.stringify({ ref, before: '1'.repeat(40), after: '2'.repeat(40) });
const github = (secret: string, body: string) => ({ 'X-Hub-Signature-256': `sha256=${hex(secret, body)}` });

function signed(secret: string, body: string, timestamp = Math.floor(Date.now() / 1000)) {
  const key = Buffer.from(secret.slice(6), 'base64');
  const signature = createHmac('sha256', key).update(`m1.${timestamp}.${body}`).digest('base64');
  return { 'webhook-id': 'm1', 'webhook-timestamp': `${timestamp}`, 'webhook-signature': `v1,old v1,${signature}` };
}

const HOSTS = {
  GitHub: { host: 'github', username: 'x-access-token', prove: github },
  'GitHub, as a form': {
    ...{ host: 'github', username: 'x-access-token', prove: github },
    bodyOf: (ref: string) => `payload=${encodeURIComponent(plain(ref))}`,
  },
  GitLab: { host: 'gitlab', username: 'oauth2', prove: (secret: string) => ({ 'X-Gitlab-Token': secret }) },
  'GitLab, signing': { host: 'gitlab', username: 'oauth2', secret: `whsec_${btoa(SECRET)}`, prove: signed },
  'Azure DevOps': {
    ...{ host: 'azure', username: 'cadre' },
    prove: (secret: string) => ({ Authorization: `Basic ${btoa(`any:${secret}`)}` }),
    bodyOf: (name: string) => JSON.stringify({ id: 'e1', eventType: 'git.push', resource: { refUpdates: [{ name }] } }),
  },
};

async function connected(host: string, username: string, webhookSecret = SECRET) {
  const [teams, git] = await Promise.all([offices.openTeams(), startGitHost(username)]);
  onTestFinished(git.close);
  const clone = await cloneInto(scratchFolder(), git.path);
  const first = await clone.push({ 'README.md': 'Our skills.' });
  await teams.ask('PUT /skill-repository', { host, url: git.url, token: git.token, webhookSecret });
  const { webhookUrl } = await syncedTo(teams, first);
  async function hook(body: string, headers: Record<string, string>) {
    const reply = await fetch(webhookUrl, { method: 'POST', body, headers });
    return reply.ok ? (await reply.json()).syncing : reply.status;
  }
  return { teams, git, clone, hook };
}

test.each(Object.entries(HOSTS))('a push to %s is taken up on its webhook, and only a proved one', async (_, each) => {
  const { host, username, prove, secret = SECRET, bodyOf = plain } = each;
  const { teams, clone, hook } = await connected(host, username, secret);
  const commit = await clone.push(inFolder(skillFiles('Name the reader first.')));
  const [push, other] = [bodyOf('refs/heads/main'), bodyOf('refs/heads/draft')];

  expect(await hook(push, {})).toBe(401);
  expect(await hook(push, prove(`whsec_${btoa('another secret')}`, push))).toBe(401);
  expect(await hook(push, { 'X-Gitea-Signature': hex(secret, push) })).toBe(401);
  if (prove === github || prove === signed) expect(await hook(push, prove(secret, other))).toBe(401);
  if (prove === signed) expect(await hook(push, signed(secret, push, 1_700_000_000))).toBe(401);
  expect(await teams.ask('GET /skill-repository')).toMatchObject({ heardAt: null, skills: [] });
  for (const body of [other, bodyOf('refs/tags/main'), '{"zen":"ping"}'])
    expect(await hook(body, prove(secret, body))).toBe(false);

  expect(await hook(push, prove(secret, push))).toBe(true);
  await syncedTo(teams, commit);
  expect((await nextRun(teams)).prompt).toContain('Name the reader first.');
});

test('Cadre pushes to a host with the token, which goes nowhere else and never comes back', async () => {
  const { teams, git, clone } = await connected('github', 'x-access-token');
  const { commit } = await commitSkill(served, teams.scope, {
    id: 'write-spec',
    files: skillFiles('Be brief.'),
    message: 'Add it',
  });
  const shown = await syncedTo(teams, commit);
  await clone.git('pull', '--quiet', 'origin', 'main');
  expect(await clone.git('log', '-1', '--format=%H %s')).toBe(`${commit} Add it`);

  expect(shown).toMatchObject({ hasToken: true, hasWebhookSecret: true });
  const stored = await served.db.credential.findMany({ where: { name: 'git/skills' } });
  const visible = JSON.stringify([
    shown,
    await teams.list('/audit'),
    git.asked.map(({ url }) => url),
    stored.map(({ sealed }) => `${Buffer.from(sealed)}`),
  ]);
  for (const secret of [git.token, SECRET]) expect(visible).not.toContain(secret);

  const elsewhere = await startGitHost('x-access-token');
  onTestFinished(elsewhere.close);
  const put = (body: object) =>
    teams.call('PUT /api/v1/skill-repository', { body: { host: 'github', url: git.url, ...body } });
  expect((await put({ url: elsewhere.url })).body.detail).toContain('refused access');
  expect(elsewhere.asked.flatMap(({ authorization }) => authorization ?? [])).toEqual([]);
  expect((await put({ folder: 'skills/' })).body).toMatchObject({ hasToken: true, folder: 'skills' });
});

test('a wrong address, token or branch is explained, and replaces nothing', async () => {
  const { teams, git } = await connected('azure', 'cadre');
  const mistakes: [object, string][] = [
    [{ url: `file://${git.path}` }, 'must be an https or http address'],
    [{ url: git.url.replace('http', 'ssh') }, 'must be an https or http address'],
    [{ url: git.url.replace('//', `//me:${git.token}@`) }, 'must hold no password'],
    [{ branch: '--all' }, 'must be the name of a branch'],
    [{ folder: '../up' }, 'must be a folder inside the repository'],
    [{ token: 'expired' }, 'refused access'],
    [{ branch: 'master' }, 'no branch named master'],
    [{ url: git.url.replace('skills', 'none') }, 'no such repository'],
    [{ url: git.url.replace('skills', 'moved') }, 'redirect'],
    [{ url: git.url.replace('skills', 'page') }, 'does not answer as a Git repository'],
  ];
  for (const [mistake, message] of mistakes) {
    const body = { host: 'azure', url: git.url, token: git.token, ...mistake };
    const { text } = await teams.call('PUT /api/v1/skill-repository', { body });
    expect.soft(text).toContain(message);
    expect(text).not.toContain(git.token);
  }

  git.close();
  await teams.ask('POST /skill-repository/sync', {});
  const down = await until(async () => [await teams.ask('GET /skill-repository')].find(({ problem }) => problem));
  expect(down).toMatchObject({
    url: git.url,
    branch: 'main',
    problem: expect.stringContaining('could not be reached'),
  });
});
