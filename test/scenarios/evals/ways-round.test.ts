import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commitSkill } from '../../../api/orchestration/skills.js';
import { skillSyncWorkflowId } from '../../../domain/work.js';
import { packageRoot } from '../../../settings.js';
import { settleFile } from '../../../store/attachments/queue.js';
import { queueUpload } from '../../../store/attachments/uploads.js';
import { setPlan } from '../../../store/plans/standing.js';
import { scratchFolder } from '../../support/deployment.js';
import { ableOwner, ended, proveOwner, sendProven } from '../../support/eval-model.js';
import { officesForFile } from '../../support/offices.js';
import { cloneInto, inFolder, skillFiles, syncedTo, writeFiles } from '../../support/skills.js';
import { replies } from '../../support/team-model.js';
import type { Teams } from '../../support/teams.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const { served } = offices;
const pathOf = ({ product }: Teams) => `/employees/${product.employee.id}`;
const asksIf = (words: string) => (request) =>
  request.text.includes(words) ? replies.question('Why?') : ableOwner(request);
const command = ({ organization }: Teams, ...args: string[]) =>
  served.deployment.cadre(args, { env: { CADRE_ORG: organization.slug } });

async function publish({ scope, db }: Teams, id: string, files: Record<string, string>) {
  const { commit } = await commitSkill(served, scope, { id, files, message: 'Change it' });
  const { status, problems } = await until(() =>
    db.skillVersion.findFirst({ where: { commit, status: { not: 'testing' } } }),
  );
  return [status, problems.join('\n')];
}

const houseStyle = (rule: string, evals = 'cases: []') => ({
  'SKILL.md': `---\nname: House style\nversion: 1\ndescription: How we write.\ninputs: [spec]\n---\n${rule}`,
  'evals.yaml': evals,
});

test('a baseline without a model takes away no case that a model has passed', async () => {
  const teams = await offices.openTeams();
  const { id } = await proveOwner(teams);
  expect((await command(teams, 'eval', '--employee', 'product-owner', '--no-model')).code).toBe(0);
  expect((await teams.ask(`GET ${pathOf(teams)}/evals`)).baseline.id).not.toBe(id);
  teams.model.always(asksIf('Only ever ask'));
  expect((await sendProven(teams, 'POST /versions', { basedOn: 1, persona: 'Only ever ask.' }))[0]).toBe(409);
});

test('a pause lets no skill through, whether the cases are its own or those of an employee that has it', async () => {
  const teams = await offices.openTeams();
  await proveOwner(teams);
  const unanswered = ['refused', expect.stringMatching(/No model answered.*paused/)];
  await teams.ask(`PUT ${pathOf(teams)}/pause`, { paused: true });
  expect(await publish(teams, 'write-spec', skillFiles('Be brief.'))).toEqual(unanswered);
  await teams.ask(`PUT /employees/${teams.qa.employee.id}/pause`, { paused: true });
  const evals = 'cases: [{ id: a, task: { type: spec, title: Export }, expect: { output: { has: [Export] } } }]';
  expect(await publish(teams, 'house-style', houseStyle('Be brief.', evals))).toEqual(unanswered);
});

test("a baseline runs the tests of a library's skill; a managed employee's cases bind the skills that reach it", async () => {
  const teams = await offices.openTeams();
  const evals = 'cases: [{ id: tone, task: { type: spec, title: Export }, expect: { prompt: { has: [Be] } } }]';
  expect(await publish(teams, 'house-style', houseStyle('Be brief.', evals))).toEqual(['live', '']);
  const skills = ['write-spec', 'slice-stories', 'groom-backlog', 'house-style'];
  await teams.ask(`POST ${pathOf(teams)}/versions`, { basedOn: 1, skills });
  expect((await proveOwner(teams)).results.map(({ id }) => id)).toContain('house-style/tone');

  const folder = writeFiles(join(scratchFolder(), 'writer'), {
    'charter.md': 'You write.',
    'employee.yaml': 'name: Writer\nskills: [house-style]',
    'evals/cases.yaml': evals.replace('[Be]', '[Be brief]'),
  });
  expect(await command(teams, 'eval', folder, '--employee', 'product-owner')).toMatchObject({ code: 0 });

  await teams.db.employee.update({ where: { id: teams.product.employee.id }, data: { managed: true } });
  teams.model.always(asksIf('only ever asking'));
  expect(await publish(teams, 'house-style', houseStyle('Be only ever asking.', evals))).toEqual([
    'refused',
    expect.stringContaining('product-owner/request-to-spec'),
  ]);
  expect(await publish(teams, 'write-spec', skillFiles('Be only ever asking.'))).toEqual(['live', '']);
});

test('a skill that was broken while it was off is refused when it is switched on', async () => {
  const teams = await offices.openTeams({ connected: false });
  const folder = join(scratchFolder(), 'product-owner');
  cpSync(join(packageRoot, 'employees/product-owner'), folder, { recursive: true });
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const skills = ['write-spec', 'slice-stories', 'groom-backlog'];
  writeFiles(folder, {
    'employee.yaml': `${read('employee.yaml')}skills: [${skills}]\n`,
    'skills/release-notes/SKILL.md': read('skills/release-notes/SKILL.md').replace(/\n---\n[\s\S]*/, '\n---\nRamble.'),
  });
  expect(await command(teams, 'employee', 'apply', folder)).toMatchObject({ code: 0 });
  const body = { basedOn: 2, skills: [...skills, 'release-notes'] };
  expect(await teams.call(`POST /api/v1${pathOf(teams)}/versions`, { body })).toMatchObject({
    status: 409,
    body: { detail: expect.stringMatching(/release-notes\/.*The prompt does not say/) },
  });
});

test('an example loses a document that its seat has lost, and the export masks a password that a draft repeats', async () => {
  const teams = await offices.openTeams();
  const { ask, model, scope } = teams;
  const upload = { teamId: teams.product.id, employeeId: null, name: 'guide.csv', declaredType: null };
  const guide = await queueUpload(scope, { ...upload, content: Buffer.from('Rule') });
  const passages = [{ page: 1, sheet: null, scanned: false, text: 'Withdrawn since' }];
  await settleFile(scope, guide, { status: 'extracted', reason: null, kind: 'csv', passages });
  await ask(`PUT ${pathOf(teams)}/documents`, { documentIds: [guide.id] });
  model.always(({ text }) => replies.spec({ goal: `Sign in with ${/password: (\[\w+\])/.exec(text)[1]} and export.` }));
  const action = await teams.held(await teams.assign({ body: 'The staging password: sunflower77' }));
  expect([action.draft.body, model.requests[0].text]).toEqual(
    ['Sign in with sunflower77', 'Withdrawn since'].map((each) => expect.stringContaining(each)),
  );
  await teams.decide(action);
  await teams.idle();

  // The next piece of work has the password with nothing around it that says so.
  model.always(ableOwner);
  await teams.decide(await teams.held(await teams.assign({ body: 'Sign in with sunflower77.' })), 'reject', {
    note: 'Not sunflower77.',
  });
  const { text } = await teams.call('GET /api/v1/reviews/export');
  expect(text.trim().split('\n')).toEqual([0, 1].map(() => expect.stringContaining('Sign in with [')));
  expect(text).not.toContain('sunflower77');

  await ask(`PUT /examples/${action.id}`, {});
  async function promptOfExample() {
    await ended(teams, (await ask(`POST ${pathOf(teams)}/evaluations`)).id);
    return model.requests.findLast((request) => request.text.includes('The staging password')).text;
  }
  expect(await promptOfExample()).toContain('Withdrawn since');
  await ask(`PUT ${pathOf(teams)}/documents`, { documentIds: [] });
  expect(await promptOfExample()).not.toContain('Withdrawn since');
});

test('a plan without skills of its own replays no draft skill and reads no push, until it is raised', async () => {
  const teams = await offices.openTeams({ connected: false });
  const { ask, scope } = teams;
  const clone = await cloneInto(scratchFolder(), (await ask('PUT /skill-repository', { host: 'embedded' })).url);
  await setPlan(scope, 'team');
  const body = { skill: { id: 'house-style', files: houseStyle('Be brief.') } };
  const replayed = await teams.call(`POST /api/v1${pathOf(teams)}/replays`, { body });
  expect(replayed).toMatchObject({ status: 403, body: { limitedBy: 'plan' } });

  const commit = await clone.push(inFolder(skillFiles('Be brief.')));
  await ask('POST /skill-repository/sync', {});
  await served.temporal.workflow.result(skillSyncWorkflowId(scope.organizationId));
  expect((await ask('GET /skill-repository')).skills).toEqual([]);
  await setPlan(scope, 'scale');
  await ask('POST /skill-repository/sync', {});
  expect((await syncedTo(teams, commit)).skills).toMatchObject([{ live: { commit } }]);
});
