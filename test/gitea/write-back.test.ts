import { createServer, request } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/deployment.js';
import { listenOnLoopback } from '../support/held-replies.js';
import { approveSpec, CHANGE, connect, delivered, HOOK_SECRET, proposeCall, SHOP } from '../support/repositories.js';
import { servedForFile } from '../support/served.js';
import { cloneInto } from '../support/skills.js';
import { STORY_TITLES } from '../support/team-model.js';
import { openTeams } from '../support/teams.js';
import { until } from '../support/until.js';
import { startGitea } from './gitea.js';

const served = servedForFile();
let gitea: Awaited<ReturnType<typeof startGitea>>;

beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea.stop());

async function newRepository(name: string) {
  const { body } = await gitea.call('POST /user/repos', { body: { name, private: true, default_branch: 'main' } });
  const clone = await cloneInto(scratchFolder(), body.clone_url.replace('//', `//grace:${gitea.token}@`));
  await clone.push(SHOP);
  const ask = async (endpoint: string, sent?: object) =>
    (await gitea.call(endpoint.replace(' /', ` /repos/grace/${name}/`), { body: sent })).body;
  return { url: body.clone_url as string, clone, ask };
}

/** Stands between Cadre and Gitea. It can keep back the reply to a POST that Gitea has carried out. */
async function startRelay(target: string) {
  const relay = { url: '', keeps: null as RegExp | null, kept: 0 };
  const server = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    const onward = request(new URL(url, target), { method, headers }, (reply) => {
      // Git first probes with a request of four bytes.
      if (method === 'POST' && relay.keeps?.test(url) && headers['content-length'] !== '4') {
        relay.keeps = null;
        reply.resume().on('end', () => relay.kept++);
      } else reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    });
    incoming.pipe(onward).on('error', () => response.destroy());
  });
  relay.url = `http://127.0.0.1:${await listenOnLoopback(server)}${new URL(target).pathname}`;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return relay;
}

test('an approved action opens one pull request, though its worker is killed after the push and again after the opening', async () => {
  const teams = await openTeams(served);
  const { url, clone, ask } = await newRepository('shop');
  const relay = await startRelay(url);
  let worker = served.deployment.spawn(['worker']);
  onTestFinished(async () => void (await Promise.all([worker.stop(), teams.close()])));
  await teams.ask('PATCH /settings', { delivery: { firstRetry: '1s' } });
  await connect(teams, { host: 'gitea', url: relay.url, token: gitea.token });
  const { task, action } = await proposeCall(teams, 'open_pull_request', CHANGE);
  const where = { actionId: action.id, channel: 'tool' } as const;

  async function killOnceKept(count: number, pulls: number) {
    await until(() => relay.kept === count, 120_000);
    await worker.stop('SIGKILL');
    expect(await ask('GET /pulls?state=all')).toHaveLength(pulls);
    // The lease is ended by hand, to spare the test its two minutes.
    const cutOff = await teams.db.delivery.updateMany({
      where: { ...where, status: 'sending' },
      data: { dueAt: new Date() },
    });
    expect(cutOff.count).toBe(1);
    worker = served.deployment.spawn(['worker']);
  }
  relay.keeps = /git-receive-pack$/;
  await teams.decide(action);
  await killOnceKept(1, 0);
  relay.keeps = /\/pulls$/;
  await killOnceKept(2, 1);

  expect(await delivered(teams, action)).toMatchObject({
    status: 'sent',
    providerId: expect.stringMatching(/shop\/pulls\/1$/),
  });
  const [pull, ...others] = await ask('GET /pulls?state=all');
  expect([pull.title, pull.base.ref, others]).toEqual([CHANGE.title, 'main', []]);
  await clone.git('fetch', '--quiet');
  expect(await clone.git('log', '--remotes', '--format=%s')).toBe(`${CHANGE.title}\nChange a skill`);
  expect(await clone.git('diff', '--name-status', 'origin/main', `origin/${pull.head.ref}`)).toBe(
    'A\tdocs/rounding.md\nM\tsrc/cart.ts\nD\tsrc/old.ts',
  );
  expect((await teams.get(task)).links).toMatchObject([{ label: 'Pull request #1' }]);
}, 300_000);

test('a story becomes an issue, and merging the pull request that closes it hands the story to QA', async () => {
  const teams = await openTeams(served);
  const { url, clone, ask } = await newRepository('tracked');
  const worker = served.deployment.spawn(['worker']);
  onTestFinished(async () => void (await Promise.all([worker.stop(), teams.close()])));
  const { id, webhookUrl } = await connect(teams, { host: 'gitea', url, token: gitea.token });
  const config = { url: webhookUrl, content_type: 'json', secret: HOOK_SECRET };
  await ask('POST /hooks', { type: 'gitea', active: true, events: ['issues'], config });
  await teams.ask(`PUT /teams/${teams.product.id}/tracker`, { kind: 'repository', repositoryId: id });
  const [story] = await approveSpec(teams);
  await teams.decide(story.action);
  await delivered(teams, story.action);
  const [issue] = await ask('GET /issues');
  expect(issue.title).toBe(STORY_TITLES[0]);

  const { action } = await proposeCall(teams, 'comment', { on: 'issue', number: issue.number, body: 'It is next.' });
  await teams.decide(action);
  const { providerId } = await delivered(teams, action);
  expect(await ask('GET /issues/1/comments')).toMatchObject([{ html_url: providerId }]);

  await clone.git('commit', '--quiet', '--all', '--allow-empty', '-m', 'Export');
  await clone.git('push', '--quiet', 'origin', 'HEAD:export');
  const pull = await until(async () =>
    [await ask('POST /pulls', { title: 'Export', body: 'Closes #1', head: 'export', base: 'main' })].find(
      (made) => made.number,
    ),
  );
  await until(
    async () => (await gitea.call('POST /repos/grace/tracked/pulls/2/merge', { body: { Do: 'merge' } })).status === 200,
  );
  const { links } = await teams.reaches(story, ({ status }) => status === 'done');
  expect(links.map((link) => link.url)).toEqual([issue.html_url, pull.html_url]);
  const received = await until(async () => (await teams.list('/tasks', { teamId: teams.qa.id }))[0]);
  expect((await teams.get(received)).body).toContain(pull.html_url);
  expect((await teams.ask(`GET /teams/${teams.product.id}/tracker`)).tracker.heardAt).not.toBeNull();
});
