import { chmodSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openRepositoryTools } from '../../../activities/repositories/repository-tools.js';
import { startForge } from '../../support/forges/forge.js';
import { officesForFile } from '../../support/offices.js';
import { CHANGE, connect, connectForge, delivered, proposeCall, SHOP } from '../../support/repositories.js';

const offices = officesForFile();

describe.each(['github', 'gitlab', 'azure'] as const)('%s', (host) => {
  test('one approval takes a task to an open pull request, and leaves the main branch alone', async () => {
    const teams = await offices.openTeams();
    const { forge } = await connectForge(teams, host);
    const main = forge.git('rev-parse', 'main');
    const { task, action } = await proposeCall(teams, 'open_pull_request', CHANGE);
    expect(action.draft.body).toContain("'nearest'");
    expect([forge.all(), forge.branches()]).toEqual([[], ['main']]);

    await teams.decide(action);
    const { status, providerId } = await delivered(teams, action);
    const [pull, ...others] = forge.all();
    expect([status, others]).toEqual(['sent', []]);
    expect(pull).toMatchObject({
      kind: 'pull',
      title: CHANGE.title,
      base: 'main',
      body: expect.stringContaining(CHANGE.body),
    });
    expect(pull.branch).toMatch(/^cadre\/round-totals-to-the-nearest-cent-/);
    expect(forge.git('diff', '--name-status', 'main', pull.branch)).toBe(
      'A\tdocs/rounding.md\nM\tsrc/cart.ts\nD\tsrc/old.ts',
    );
    expect(forge.git('show', `${pull.branch}:src/cart.ts`)).toBe(
      "export const currency = 'USD';\nexport const rounding = 'nearest';",
    );
    expect(forge.git('rev-parse', 'main')).toBe(main);
    const path = { github: 'shop/pull/1', gitlab: 'shop/-/merge_requests/1', azure: '_git/shop/pullrequest/1' }[host];
    expect(providerId.endsWith(path)).toBe(true);
    expect((await teams.get(task)).links).toEqual([
      { kind: 'pull_request', label: 'Pull request #1', url: providerId, closedAt: null },
    ]);
  });

  test('a write whose reply is lost is found, pages later, and never made twice', async () => {
    const teams = await offices.openTeams();
    const { forge, repository } = await connectForge(teams, host);
    const { id: key } = (await proposeCall(teams, 'create_branch', { branch: 'cadre/unused' })).action;
    const server = await openRepositoryTools(teams.scope, offices.served.settings, repository.id);
    const [issue, pull] = [forge.add('issue'), forge.add('pull', { branch: 'theirs' })];
    const ours = () =>
      forge
        .all()
        .flatMap((item) => [item, ...item.comments])
        .filter(({ body }) => body.includes('Reference: cadre-')).length;
    function bury() {
      for (let more = 0; more < 7; more++) {
        forge.add('issue');
        forge.add('pull', { branch: `theirs-${more}` });
        for (const item of [issue, pull]) forge.comment(item, 'Any news?');
      }
    }
    bury();

    for (const [count, [name, given]] of [
      ['create_issue', { title: 'Totals are short', body: 'By a cent.' }],
      ['open_pull_request', { ...CHANGE, body: 'Long. '.repeat(580) }],
      ['comment', { on: 'issue', number: issue.number, body: 'Mended.' }],
      ['comment', { on: 'pull_request', number: pull.number, body: 'Mended.' }],
    ].entries()) {
      const call = { name, arguments: given, key } as never;
      expect(await server.find(call)).toEqual({ outcome: 'absent' });
      forge.intercept(({ method, url }, act) =>
        method === 'POST' && !url.pathname.endsWith('wiql') ? act() && 'cut' : act(),
      );
      expect(await server.call(call)).toMatchObject({ outcome: 'unclear' });
      forge.intercept();
      bury();
      // Somebody may even have merged or closed it meanwhile.
      for (const item of forge.all()) if (item.body) forge.edit(item, { state: 'done' });
      const found = await server.find(call);
      expect(found).toMatchObject({ outcome: 'sent', providerId: expect.stringContaining('http') });
      expect(await server.call(call)).toEqual(found);
      expect(ours()).toBe(count + 1);
    }
    expect(forge.git('rev-list', '--count', '--all')).toBe('2');
  });
});

test('a pull request that was refused after its commit is opened on a replay, with no second commit', async () => {
  const teams = await offices.openTeams();
  const { forge } = await connectForge(teams, 'github');
  forge.intercept(({ method }, act) => (method === 'POST' ? { status: 403, body: { message: forge.token } } : act()));
  const { action } = await proposeCall(teams, 'open_pull_request', CHANGE);
  await teams.decide(action);
  const dead = await delivered(teams, action);
  expect(dead).toMatchObject({ status: 'dead', reason: expect.stringContaining('may write pull requests') });
  expect(dead.reason).not.toContain(forge.token);

  let limited = 0;
  forge.intercept((_asked, act) => (limited++ ? act() : { status: 403, headers: { 'retry-after': '1' }, body: {} }));
  await teams.ask('PATCH /settings', { delivery: { firstRetry: '1s' } });
  await teams.ask('POST /dead-letters/replay', { actionId: action.id });
  expect(await delivered(teams, action)).toMatchObject({ status: 'sent' });
  expect([forge.all().length, forge.git('rev-list', '--count', '--all')]).toEqual([1, '2']);
});

test('what an employee may not write is refused in words, and nothing reaches the host', async () => {
  const teams = await offices.openTeams();
  const { forge, repository } = await connectForge(teams, 'gitlab');
  const folder = await forge.clone.git('rev-parse', '--show-toplevel');
  symlinkSync('README.md', `${folder}/link.md`);
  chmodSync(`${folder}/src/cart.ts`, 0o755);
  await forge.clone.push({});
  forge.git('branch', 'cadre/trunk', 'main');
  forge.git('symbolic-ref', 'HEAD', 'refs/heads/cadre/trunk');
  const { id: key } = (await proposeCall(teams, 'create_branch', { branch: 'cadre/unused' })).action;
  const server = await openRepositoryTools(teams.scope, offices.served.settings, repository.id);
  const commit = (branch: string, file: object, as = key) =>
    server.call({ name: 'commit_files', arguments: { branch, message: 'Change', files: [file] }, key: as } as never);
  const before = forge.git('for-each-ref');

  for (const [branch, file, words] of [
    ['main', { path: 'a.md', content: '' }, 'must begin with cadre/'],
    ['cadre/trunk', { path: 'a.md', content: '' }, 'main branch'],
    ['cadre/a', { path: '../a.md', content: '' }, 'inside the repository'],
    ['cadre/a', { path: '.gitlab-ci.yml', content: '' }, 'only people change'],
    ['cadre/a', { path: 'src', content: '' }, 'cannot be a file'],
    ['cadre/a', { path: 'link.md', content: '' }, 'is a link'],
    ['cadre/a', { path: 'src/cart.ts', find: 'export', replace: '' }, 'more than once'],
    ['cadre/a', { path: 'absent.ts', remove: true }, 'has no file'],
  ] as const)
    expect(await commit(branch, file)).toMatchObject({ isError: true, text: expect.stringContaining(words) });
  expect(await commit('cadre/a', CHANGE.files[0], 'a read in a run')).toMatchObject({ outcome: 'refused' });
  expect(forge.git('for-each-ref')).toBe(before);

  await server.call({ name: 'create_branch', arguments: { branch: 'cadre/a' }, key });
  expect(forge.git('rev-parse', 'cadre/a')).toBe(forge.git('rev-parse', 'main'));
  expect(await commit('cadre/a', CHANGE.files[0])).toEqual(await commit('cadre/a', CHANGE.files[0]));
  expect(forge.git('ls-tree', 'cadre/a', 'src/cart.ts')).toMatch(/^100755/);
  await server.call({
    name: 'open_pull_request',
    arguments: { title: 'Round', branch: 'cadre/a', body: '/merge' },
    key,
  });
  await server.call({ name: 'comment', arguments: { on: 'pull_request', number: 1, body: 'Fine.\r\n/mer\rge' }, key });
  expect(forge.all()).toMatchObject([{ state: 'open', comments: [{}] }]);
});

test('a repository is tried before it is saved, keeps its secrets, and takes its waiting calls with it', async () => {
  const teams = await offices.openTeams();
  const { forge, repository } = await connectForge(teams, 'github');
  const given = { teamId: teams.qa.id, host: 'github', url: forge.url, token: forge.token };
  const admin = await teams.admin();
  const attempt = (more: object) => teams.ask('POST /repositories', { ...given, ...more }, admin);
  await expect(attempt({ token: 'wrong' })).rejects.toThrow('refused access');
  await expect(attempt({ branch: 'trunk' })).rejects.toThrow('no branch named trunk');
  await expect(attempt({ teamId: teams.product.id })).rejects.toThrow('already');
  const renamed = await teams.ask(`PATCH /repositories/${repository.id}`, { name: 'store' });
  expect(renamed).toMatchObject({ name: 'store', hasToken: true, hasWebhookSecret: true });
  expect(JSON.stringify([await teams.ask('GET /repositories'), await teams.list('/audit')])).not.toContain(forge.token);
  const tool = await teams.db.tool.findFirstOrThrow({ where: { server: { ref: repository.id } } });
  await expect(
    teams.ask(`PUT /employees/${teams.qa.employee.id}/tools/${tool.id}`, { assigned: true }),
  ).rejects.toThrow();

  const { action } = await proposeCall(teams, 'open_pull_request', CHANGE);
  await teams.ask(`DELETE /repositories/${repository.id}`);
  expect(await teams.ask(`GET /actions/${action.id}`)).toMatchObject({ status: 'void' });
  expect(await teams.db.credential.count({ where: { name: `git/${repository.id}` } })).toBe(0);
});

test('only a platform admin connects a private address, even by a token, and the address is checked at each use', async () => {
  const [teams, forge] = [await offices.openTeams(), await startForge('github', SHOP)];
  onTestFinished(forge.close);
  const given = { teamId: teams.qa.id, host: 'github', url: forge.url, token: forge.token };
  await expect(teams.ask('POST /repositories', given)).rejects.toThrow('is not a public address');
  const { secret } = await teams.ask('POST /tokens', { name: 'Script' }, await teams.admin());
  await teams.ask('POST /repositories', given, offices.served.api.withToken(secret));

  // As if an owner had connected it, by a name that has since come to stand for a private address.
  const { id } = await connect(teams, forge);
  await teams.db.repository.update({ where: { id }, data: { publicOnly: true } });
  for (const [name, args] of [
    ['create_branch', { branch: 'cadre/a' }],
    ['create_issue', { title: 'Totals are short' }],
  ] as const) {
    const { action } = await proposeCall(teams, name, args);
    await teams.decide(action);
    const reason = expect.stringContaining('is not a public address');
    expect(await delivered(teams, action)).toMatchObject({ status: 'dead', reason });
  }
  expect([forge.all(), forge.branches()]).toEqual([[], ['main']]);
});

test('an approval is for the main branch that the repository had', async () => {
  const teams = await offices.openTeams();
  const { forge, repository } = await connectForge(teams, 'github');
  forge.git('branch', 'release', 'main');
  const { action } = await proposeCall(teams, 'open_pull_request', CHANGE);
  await teams.ask(`PATCH /repositories/${repository.id}`, { name: 'store', branch: 'main' });
  expect(await teams.ask(`GET /actions/${action.id}`)).toMatchObject({ status: 'held' });
  await teams.ask(`PATCH /repositories/${repository.id}`, { branch: 'release' });
  expect(await teams.ask(`GET /actions/${action.id}`)).toMatchObject({ status: 'void' });
  await teams.reaches(action.task, ({ status }) => status === 'assigned');
});
