import { expect, onTestFinished, test } from 'vitest';
import { commitSkill } from '../../api/orchestration/skills.js';
import { scratchFolder } from '../support/deployment.js';
import { officesForFile } from '../support/offices.js';
import { cloneInto, inFolder, nextRun, skillFiles, syncedTo } from '../support/skills.js';
import { startGitea } from './gitea.js';

const offices = officesForFile();

// No sweep runs here, so each sync is the doing of Gitea's own webhook.
test("a push to Gitea changes the next run's prompt, unless its golden tests fail", async () => {
  const teams = await offices.openTeams();
  const { url, token, call, stop } = await startGitea();
  onTestFinished(async () => void (await stop()));
  const secret = 'hook-6Tn3Vb8Qw1Zx5Lp0';
  const { webhookUrl } = await teams.ask('PUT /skill-repository', { host: 'gitea', url, token, webhookSecret: secret });
  const hook = {
    type: 'gitea',
    active: true,
    events: ['push'],
    config: { url: webhookUrl, content_type: 'json', secret },
  };
  expect((await call('POST /repos/grace/skills/hooks', { body: hook })).status).toBe(201);
  const clone = await cloneInto(scratchFolder(), url.replace('//', `//grace:${token}@`));
  await syncedTo(teams, await clone.git('rev-parse', 'HEAD'));
  expect((await nextRun(teams)).prompt).not.toContain('Name the reader first.');

  const commit = await clone.push(inFolder(skillFiles('Name the reader first.')));
  expect((await syncedTo(teams, commit)).heardAt).not.toBeNull();
  expect(await nextRun(teams)).toMatchObject({
    prompt: expect.stringContaining('Name the reader first.'),
    skill: { version: '2.0.0', commit },
  });

  const failing = await clone.push(inFolder(skillFiles('Write for the lawyers.', { version: '3.0.0', golden: '' })));
  const [{ newest }] = (await syncedTo(teams, failing)).skills;
  expect(newest).toMatchObject({
    commit: failing,
    status: 'refused',
    problems: [expect.stringContaining('for-the-customer')],
  });
  const { prompt, skill } = await nextRun(teams);
  expect([prompt?.includes('lawyers'), skill.commit]).toEqual([false, commit]);

  const mend = { id: 'write-spec', files: skillFiles('Name the buyer first.'), message: 'Mend it', basedOn: commit };
  const mended = await commitSkill(offices.served, teams.scope, mend);
  expect((await call('GET /repos/grace/skills/raw/skills/write-spec/SKILL.md')).text).toContain(
    'Name the buyer first.',
  );
  await syncedTo(teams, mended.commit);
  expect((await nextRun(teams)).prompt).toContain('Name the buyer first.');

  await call('POST /repos/grace/skills/branch_protections', { body: { rule_name: 'main', enable_push: false } });
  const refused = commitSkill(offices.served, teams.scope, {
    ...mend,
    files: skillFiles('More.'),
    basedOn: mended.commit,
  });
  await expect(refused).rejects.toThrow('whether the branch is protected');
});
