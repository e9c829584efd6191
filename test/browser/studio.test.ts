import { createHmac } from 'node:crypto';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CUT_OFF } from '../../store/evals/evaluations.js';
import { scratchFolder } from '../support/deployment.js';
import { type FakeRequest, startFakeModel } from '../support/fake-model.js';
import { startGitHost } from '../support/git-host.js';
import { cloneInto, inFolder, skillFiles } from '../support/skills.js';
import { replies, teamReply } from '../support/team-model.js';
import { until } from '../support/until.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';
import { openTeams } from './teams.js';

const portal = portalForFile();
let teams: Awaited<ReturnType<typeof openTeams>>;
let model: Awaited<ReturnType<typeof startFakeModel>>;

const source = (file = 'SKILL.md', page = portal.page) => page.getByRole('textbox', { name: file, exact: true });
const dialog = () => portal.page.getByRole('dialog').last();
const changes = () => portal.page.getByRole('list', { name: 'Changelog' }).locator('> li');
const inUse = (message: string) => changes().filter({ hasText: message }).getByText('In use').waitFor();

async function replace(text: string, by: string, page = portal.page) {
  const was = await source('SKILL.md', page).inputValue();
  expect(was).toContain(text);
  await source('SKILL.md', page).fill(was.replace(text, by));
}

async function publish(message: string, page: Page = portal.page) {
  await press(page, 'Review and publish');
  await page.getByLabel('What changed, and why').fill(message);
  await press(page, 'Publish');
}

/** Has Piper review a clause, and gives what the model was told. */
async function nextPrompt() {
  const { api, product, piper } = teams;
  const fields = { title: 'Read this clause', type: 'review', teamId: product.id, assigneeSeatId: piper.seatId };
  const { id } = await api('POST /tasks', fields);
  await until(async () => (await api(`GET /tasks/${id}`)).work?.state === 'waiting_for_approval');
  return model.requests.at(-1)?.text;
}

/** It passes the golden test of the skill that refines a story. */
const reply = (request: FakeRequest) =>
  request.text.includes('not an image')
    ? replies.writeUp('A file that is not an image is refused.')
    : teamReply(request);

beforeAll(async () => {
  [teams, model] = await Promise.all([openTeams(portal), startFakeModel({ reply })]);
  await teams.api('POST /models', { name: 'Scripted', ...model.setup, signature: { retention: 'self_hosted' } });
}, 180_000);
afterAll(() => model?.close());

test('an owner writes a skill, is shown its problems by line, tests it and publishes it', async () => {
  const { page } = portal;
  await portal.open('/skills');
  await see(page, 'Used by Piper Vale');
  await inspect(page, 'skills');
  await page.getByLabel('Find a skill').fill('SECURITY');
  expect(await page.locator('main li strong').allInnerTexts()).toEqual(['Review threats']);
  await follow(page, 'New skill');
  await page.getByLabel('Name', { exact: true }).fill('Review a contract');
  await page.getByLabel('Description').fill('Finds the risks in a contract: <b>all</b> of them.');
  await inspect(page, 'studio-new');
  await press(page, 'Start writing');
  await see(page, "Write the skill's instructions below the frontmatter");
  await source().fill(`${await source().inputValue()}Quote each risky clause.\nWrite for a lawyer.\n`);

  await replace('inputs: [review]', 'inputs: [reveiw]');
  await press(page, 'SKILL.md, line 7');
  expect(
    await source().evaluate((field: HTMLTextAreaElement) =>
      field.value.slice(field.selectionStart, field.selectionEnd),
    ),
  ).toBe('inputs: [reveiw]');
  expect(await page.getByRole('button', { name: 'Review and publish' }).isDisabled()).toBe(true);
  await inspect(page, 'studio-problem');
  await replace('reveiw', 'review');

  await press(page, 'evals.yaml');
  const tests = await source('evals.yaml').inputValue();
  await source('evals.yaml').fill(
    tests.replace('# prompt: { has: [a phrase] }', 'prompt: { has: [Quote each risky clause] }'),
  );
  await page.reload();
  await press(page, 'Run the tests');
  await page.getByRole('list', { name: 'Cases' }).getByText('Passed').waitFor();
  expect((await teams.api('GET /skill-repository')).skills).toEqual([]);

  await publish('Add contract reviews');
  await inUse('Add contract reviews');
  expect(await changes().innerText()).toMatch(/Version 1\.0\.0 · Ada Moreno · \w{3} \d+, \d{4}.* · [\da-f]{7}/);
});

test('a library skill is switched on for an employee, and chosen for a new hire', async () => {
  const { page } = portal;
  await portal.open(`/employees/${teams.piper.slug}/skills`);
  await press(page, 'Choose skills');
  await page.getByRole('checkbox', { name: /^Review a contract.*<b>all<\/b>/ }).check();
  await inspect(page, 'skills-choose');
  await press(page, 'Review the change');
  await press(page, /^Save as version/);
  await page.getByRole('list', { name: 'Skills' }).getByRole('link', { name: 'Review a contract' }).waitFor();
  expect(await nextPrompt()).toContain('Write for a lawyer.');

  await portal.open(`/hire?team=${teams.qa.id}`);
  await page.getByRole('radio', { name: /^QA Engineer/ }).check();
  await page.getByLabel('Name', { exact: true }).fill('Tess');
  await page.getByRole('checkbox', { name: /^Triage a bug/ }).check();
  await press(page, 'Hire QA Engineer');
  await see(page, 'AI employee in QA');
  await portal.open('/skills/triage-bug');
  await page.getByRole('list', { name: 'Who uses it' }).getByText('Tess').waitFor();
  await inspect(page, 'skill');
});

test('a change that fails a test is refused with its text kept, one that passes is used, and a rollback undoes it', async () => {
  const { page } = portal;
  await portal.open('/skills/review-a-contract');
  await follow(page, 'Edit');
  await replace('Quote each risky clause.\nWrite for a lawyer.', 'Summarize it.\nWrite for a buyer.');
  await see(page, 'Version 1.0.0 is in use');
  await replace('1.0.0', '1.1.0');
  await publish('Shorten it');
  await see(page, 'The prompt does not say “Quote each risky clause”');
  await see(page, 'Version 1.0.0 stays in use');
  expect(await source().inputValue()).toContain('Write for a buyer.');
  await inspect(page, 'studio-refused');
  const tested = async () => (await teams.api('GET /skills/review-a-contract')).latest;
  const { evaluationId } = await tested();
  // It failed on its merits, so it gets no second try. One that was cut off does.
  await teams.api('POST /skill-repository/sync', { retest: true });
  expect(await tested()).toMatchObject({ status: 'refused', evaluationId });
  expect(await page.getByRole('button', { name: 'Test it again' }).count()).toBe(0);
  await (await portal.deployment.open()).db.evaluation.update({
    where: { id: evaluationId },
    data: { problems: [CUT_OFF] },
  });
  await press(page, 'Test it again');
  await until(async () =>
    [await tested()].some((now) => now.status === 'refused' && now.evaluationId !== evaluationId),
  );

  await replace('Summarize it.', 'Quote each risky clause.');
  await press(page, 'Review and publish');
  await press(page, 'See what would change');
  await page.getByRole('region', { name: 'Replay' }).locator('ins', { hasText: 'Write for a buyer.' }).waitFor();
  await page.getByLabel('What changed, and why').fill('Write for buyers');
  await inspect(page, 'studio-publish');
  await press(page, 'Publish');
  await inUse('Write for buyers');
  expect(await nextPrompt()).toContain('Write for a buyer.');

  await press(page, /^Diff 1\.0\.0/);
  await dialog().getByLabel('From').selectOption('3');
  await dialog().locator('del', { hasText: 'Write for a buyer.' }).waitFor();
  await inspect(page, 'skill-diff');
  await page.keyboard.press('Escape');
  await press(page, /^Roll back to 1\.0\.0/);
  await dialog().locator('ins', { hasText: 'Write for a lawyer.' }).waitFor();
  await press(page, 'Roll back');
  await inUse('Roll review-a-contract back to 1.0.0');
  expect(await changes().locator('.status').allInnerTexts()).toEqual(['In use', 'Replaced', 'Refused', 'Replaced']);
  expect(await nextPrompt()).toContain('Write for a lawyer.');
  await inspect(page, 'skill-changelog');
  await follow(page, 'Quality');
  await see(page, /3 runs/);
  await inspect(page, 'skill-quality');
});

test('the second of two editors is refused, and merges the change of the first', async () => {
  const { page } = portal;
  await portal.open('/studio/review-a-contract');
  await replace('Write for a lawyer.', 'Write for a judge.');
  await press(page, 'Review and publish');
  const { files, latest } = await teams.api('GET /skills/review-a-contract');
  const theirs = { ...files, 'SKILL.md': files['SKILL.md'].replace('1.0.0', '2.0.0') };
  await teams.api('POST /skills/review-a-contract/versions', {
    files: theirs,
    message: 'Renumber',
    basedOn: latest.commit,
  });
  await page.getByLabel('What changed, and why').fill('Write for judges');
  await press(page, 'Publish');
  await see(page, 'has changed this skill since');
  portal.expectRefusal(409);
  await page.keyboard.press('Escape');
  await see(page, 'Ada Moreno changed this skill while you were editing');
  await inspect(page, 'studio-clash');
  await press(page, 'Merge it into my text');
  await expect.poll(() => source().inputValue()).toMatch(/2\.0\.0.*Write for a judge/s);
  await publish('Write for judges');
  await inUse('Write for judges');
});

test("an own version of a folder's skill is private, and removing it brings back the original", async () => {
  const { page } = portal;
  await portal.open('/skills/refine-story');
  await follow(page, 'Make your own version');
  await source().fill('A false start');
  await press(page, 'Discard');
  await dialog().getByRole('button', { name: 'Discard' }).click();
  await expect.poll(() => source().inputValue()).toContain('version: 1.0.0');
  await replace('version: 1.0.0', 'version: 1.0.1');
  expect(await source().inputValue()).toContain('visibility: private');
  await replace('You do not build it.', 'You do not build it. Follow tone.md.');
  await press(page, 'Add a file');
  await page.getByLabel('Path').fill('tone.md');
  await press(page, 'Add');
  await dialog().waitFor({ state: 'detached' });
  await source('tone.md').fill('Use no jargon.');
  await publish('Make it ours');
  await inUse('Make it ours');
  expect(model.requests.at(-1)?.text).toContain('Use no jargon.');
  await see(page, 'Your own · Version 1.0.1');
  await press(page, 'Remove');
  await dialog().getByRole('button', { name: 'Remove' }).click();
  await see(page, "From an employee's folder · Version 1.0.0");
});

test('a hosted repository is connected, and a broken push is shown with its file and line', async () => {
  const { page } = portal;
  const host = await startGitHost('ada');
  onTestFinished(host.close);
  const clone = await cloneInto(scratchFolder('clone-'), host.path);
  await clone.push(inFolder(skillFiles('Be brief.')));
  await portal.open('/skill-repository');
  await press(page, 'Change the repository');
  await page.getByLabel('Host').selectOption('Gitea');
  await page.getByLabel('Address').fill(host.url);
  await page.getByLabel('Access token').fill(host.token);
  await page.getByLabel('User name').fill('ada');
  await see(page, 'Nothing is copied');
  await inspect(page, 'skill-repository-form');
  await press(page, 'Save');
  await press(page, 'Make a secret');
  await press(page, 'Make it');
  const secret = await page.getByRole('textbox', { name: 'Webhook secret' }).inputValue();
  await page.keyboard.press('Escape');

  const data = JSON.stringify({ ref: 'refs/heads/main' });
  const signature = createHmac('sha256', secret).update(data).digest('hex');
  const headers = { 'Content-Type': 'application/json', 'X-Gitea-Event': 'push', 'X-Gitea-Signature': signature };
  const address = await page.getByLabel('Webhook address').inputValue();
  expect((await fetch(address, { method: 'POST', body: data, headers })).ok).toBe(true);
  await until(async () => (await teams.api('GET /skills/write-spec')).version === '2.0.0');

  const commit = await clone.push(inFolder(skillFiles('Be brief.', { more: 'visibility: secret\n' })));
  await press(page, 'Sync now');
  await see(page, `at commit ${commit.slice(0, 7)}`);
  await see(page, 'Last arrived on');
  await inspect(page, 'skill-repository');
  await follow(page, 'Skills');
  await see(page, /skills\/write-spec\/SKILL\.md:7: visibility/);
  await see(page, /Grace Hopper made it .* Version 2\.0\.0 stays in use/);
  await inspect(page, 'skills-refused');
});

test('a plan locks skills and the studio, and a member only reads', async () => {
  const { page } = portal;
  const { page: member } = await teams.join(await portal.visitor(), 'Max Lund', 'member');
  await portal.open('/skills/triage-bug', member);
  await see(member, 'Judge by harm');
  expect(await member.getByRole('link', { name: 'Make your own version' }).count()).toBe(0);

  await teams.api(`PUT /organizations/${(await teams.api('GET /me')).organization.id}/plan`, { plan: 'team' });
  await portal.open('/skills');
  await page.getByRole('listitem').filter({ hasText: 'Review threats' }).getByText('Needs the Scale plan').waitFor();
  await follow(page, 'New skill');
  await see(page, 'Skills of your own need the Scale plan');
});
