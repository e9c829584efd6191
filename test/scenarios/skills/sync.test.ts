import { renameSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startSweeping } from '../../../api/orchestration/schedules.js';
import { commitSkill, signalSkillSync } from '../../../api/orchestration/skills.js';
import { MOST_OWN_SKILLS } from '../../../domain/skills/tree.js';
import { skillSyncWorkflowId } from '../../../domain/work.js';
import { scratchFolder } from '../../support/deployment.js';
import { startGitHost } from '../../support/git-host.js';
import { officesForFile } from '../../support/offices.js';
import { cloneInto, inFolder, nextRun, skillFiles, syncedTo } from '../../support/skills.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const { served, after } = offices;

async function embedded() {
  const teams = await offices.openTeams();
  const { url } = await teams.ask('PUT /skill-repository', { host: 'embedded' });
  const clone = await cloneInto(scratchFolder(), url);
  const sync = (commit: string) => teams.ask('POST /skill-repository/sync', {}).then(() => syncedTo(teams, commit));
  return {
    ...{ teams, clone, url, sync },
    publish: async (files) => sync(await clone.push(files)),
    alerts: async () => (await teams.list('/inbox', { kind: 'alert' })).map(({ alert }) => alert.message),
    statuses: async () =>
      (
        await served.db.skillVersion.findMany({
          where: { organizationId: teams.organization.id },
          orderBy: { number: 'asc' },
        })
      ).map(({ status }) => status),
  };
}

test('a broken or failing push leaves the last good version in use, and says where the fault is', async () => {
  const { teams, publish, alerts, statuses } = await embedded();
  const good = inFolder(skillFiles('Be brief.'));
  const { head } = await publish(good);
  const refusals = [
    [skillFiles('Be long.', { more: 'min_tier: gold\n' }), 'skills/write-spec/SKILL.md:7: min_tier'],
    [skillFiles('Be long.', { golden: '' }), 'for-the-customer'],
    [{ ...skillFiles('Be long.'), 'SKILL.md': null }, 'SKILL.md: The file is missing'],
    [
      { ...skillFiles('Be long.'), 'notes.md': { link: '../../README.md' } },
      "notes.md: The symbolic link leaves the skill's folder",
    ],
  ] as const;
  for (const [files, problem] of refusals) {
    const [{ newest, live }] = (await publish(inFolder(files))).skills;
    expect([newest.status, live.commit, newest.problems.join()]).toEqual([
      'refused',
      head,
      expect.stringContaining(problem),
    ]);
    expect(await alerts()).toEqual([expect.stringContaining(problem)]);
  }
  const { prompt, skill } = await nextRun(teams);
  expect(prompt).toContain('Be brief.');
  expect(skill).toMatchObject({ version: '2.0.0', commit: head });

  await publish({ ...good, 'skills/write-spec/notes.md': null });
  expect([await alerts(), await statuses()]).toEqual([
    [],
    ['superseded', 'refused', 'refused', 'refused', 'refused', 'live'],
  ]);
});

test('a force push and a removal are followed, but a repository that has gone removes nothing', async () => {
  const { teams, clone, url, publish, sync, alerts } = await embedded();
  const { head: first } = await publish(inFolder(skillFiles('Be brief.')));
  const requested = { organizationId: teams.organization.id, action: 'skill_repository.sync_requested' };
  expect(await served.db.auditEvent.findMany({ where: requested })).toMatchObject([{ actorType: 'user' }]);
  await publish(inFolder(skillFiles('Be long.')));
  await clone.git('push', '--force', 'origin', `${first}:main`);
  expect((await sync(first)).skills[0].live.commit).toBe(first);

  renameSync(url, `${url}.away`);
  await teams.ask('POST /skill-repository/sync', {});
  expect(await until(async () => (await alerts())[0])).toContain("not in this machine's home");
  expect((await nextRun(teams)).prompt).toContain('Be brief.');
  renameSync(`${url}.away`, url);

  expect((await publish({ skills: null })).skills).toEqual([]);
  await until(async () => (await alerts()).length === 0);
  expect((await nextRun(teams)).skill).toEqual({
    id: 'write-spec',
    name: expect.any(String),
    version: '1.0.0',
    why: 'It is for spec tasks.',
  });
});

test('of two pushes in a row only the later goes live, though a reply is lost at each step', async () => {
  const { teams, clone, publish, sync, statuses } = await embedded();
  await publish(inFolder(skillFiles('First.')));
  await served.temporal.workflow.result(skillSyncWorkflowId(teams.organization.id));
  const later = new Promise<string>((resolve) => {
    after.projectSkills = () => {
      delete after.projectSkills;
      throw new Error('The worker died.');
    };
    after.advanceSkills = async () => {
      delete after.advanceSkills;
      resolve(await clone.push(inFolder(skillFiles('Third.'))));
      throw new Error('The worker died.');
    };
  });
  await clone.push(inFolder(skillFiles('Second.')));
  await teams.ask('POST /skill-repository/sync', {});
  await sync(await later);
  expect(await statuses()).toEqual(['superseded', 'superseded', 'live']);
  expect(await teams.list('/audit', { action: 'skill.published' })).toHaveLength(2);
});

test('two edits at once both land, unless they are of one skill', async () => {
  const { teams, publish, clone, sync } = await embedded();
  const { head } = await publish(
    inFolder({ ...skillFiles('First.'), 'logo.png': new Uint8Array([137, 0]), 'old.md': 'Old.' }),
  );
  const edit = (id: string, rule: string, basedOn: string | null) =>
    commitSkill(served, teams.scope, { id, files: skillFiles(rule), message: rule, basedOn });
  const [one, two, other] = await Promise.allSettled([
    edit('write-spec', 'One.', head),
    edit('write-spec', 'Two.', head),
    edit('other', 'New.', null),
  ]);
  expect([[one.status, two.status].sort(), other.status]).toEqual([['fulfilled', 'rejected'], 'fulfilled']);
  await clone.git('pull', '--quiet', 'origin', 'main');
  expect((await clone.git('ls-files', 'skills/write-spec')).split(/\n?skills\/write-spec\//).slice(1)).toEqual([
    'SKILL.md',
    'evals.yaml',
    'logo.png',
  ]);
  const { skills } = await sync(await clone.git('rev-parse', 'HEAD'));
  expect(skills.map(({ newest }) => newest.status)).toEqual(['live', 'live']);
  const leaving = { id: 'other', files: { ...skillFiles('New.'), '../x.md': 'Out.' }, message: 'Out' };
  await expect(commitSkill(served, teams.scope, leaving)).rejects.toThrow("must stay inside the skill's folder");
});

test('the commands make the repository and read a push, and only they need Git', async () => {
  const { cadre } = served.deployment;
  const withoutGit = { env: { PATH: scratchFolder() } };
  expect((await cadre(['skills', 'repository'], withoutGit)).stderr).toContain('need Git 2.32 or later');
  const clone = await cloneInto(scratchFolder(), (await cadre(['skills', 'repository'])).stdout.trim());
  const commit = await clone.push(inFolder(skillFiles('Be brief.')));
  const stdout = `write-spec: 2.0.0 is live, from ${commit.slice(0, 7)}\n`;
  expect(await cadre(['skills', 'sync'])).toMatchObject({ code: 0, stdout });
  await clone.push(inFolder(skillFiles('Be long.', { golden: '' })));
  expect(await cadre(['skills', 'sync', '--retest'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('is refused'),
  });
});

test('the sweep finds a push that nobody announced, and leaves alone an organization with no repository', async () => {
  const [{ teams, clone, publish }, bare] = await Promise.all([embedded(), served.organization()]);
  await publish(inFolder(skillFiles('First.')));
  await served.temporal.workflow.result(skillSyncWorkflowId(teams.organization.id));
  const commit = await clone.push(inFolder(skillFiles('Second.')));
  await startSweeping(served);
  expect((await syncedTo(teams, commit)).skills[0].live.commit).toBe(commit);
  await expect(served.temporal.workflow.getHandle(skillSyncWorkflowId(bare.id)).describe()).rejects.toThrow(
    /not found/i,
  );
});

test('a commit that is over a limit is not fetched at each poll, but when a person asks or the branch moves', async () => {
  const teams = await offices.openTeams({ connected: false });
  const host = await startGitHost('cadre');
  onTestFinished(host.close);
  const clone = await cloneInto(scratchFolder(), host.path);
  const many = (content: string | null) =>
    Object.fromEntries(Array.from({ length: MOST_OWN_SKILLS + 1 }, (_, n) => [`many/s${n}/SKILL.md`, content]));
  await clone.push(many('---\ndescription: One of many.\n---\nHelp.'));
  const { organizationId } = teams.scope;
  const fetches = async (start: () => Promise<unknown>) => {
    host.asked.length = 0;
    await start();
    await served.temporal.workflow.result(skillSyncWorkflowId(organizationId));
    // A look at the branches is one listing. A fetch makes its own as well.
    return host.asked.filter(({ url }) => url.includes('/info/refs')).length > 1;
  };
  const poll = () => signalSkillSync(served, organizationId);
  expect(
    await fetches(() => teams.ask('PUT /skill-repository', { host: 'gitea', url: host.url, token: host.token })),
  ).toBe(true);
  expect(await fetches(poll)).toBe(false);
  expect((await teams.ask('GET /skill-repository')).problem).toContain('201 skills, over the limit');
  expect(await fetches(() => teams.ask('POST /skill-repository/sync', {}))).toBe(true);

  const commit = await clone.push({ ...many(null), ...inFolder(skillFiles('Be brief.')) });
  await poll();
  expect(await syncedTo(teams, commit)).toMatchObject({ problem: null, skills: [{ live: { commit } }] });
});
