import { expect, test } from 'vitest';
import { servedForFile } from '../support/served.js';
import { skillFiles } from '../support/skills.js';
import { openTenant, ownSkill } from '../support/tenants.js';

const served = servedForFile();
const idsIn = ({ items }) => items.map(({ id }) => id);

test("an organization's skill, its changelog and its diffs are closed to every other", async () => {
  const [author, other] = [await openTenant(served), await openTenant(served)];
  await ownSkill(served.db, author.home.id, 'secret-sauce', 'private');
  expect((await author.ask('GET /skills/secret-sauce/diff?from=0&to=1')).diff[0].patch).toContain('+Read each clause.');

  expect(idsIn(await other.ask('GET /skills'))).not.toContain('secret-sauce');
  expect((await other.ask('GET /skills/secret-sauce/versions')).items).toEqual([]);
  expect((await other.ask('POST /skills/secret-sauce/check', { files: {} })).diff).toEqual([]);
  expect(await other.refused('GET /skills/secret-sauce')).toMatch(/^404/);
  expect(await other.refused('GET /skills/secret-sauce/diff?from=1&to=1')).toMatch(/^404/);
  expect(await other.refused('POST /skills/secret-sauce/rollback', { number: 1, basedOn: null })).toMatch(/^404/);
});

test('a plan withholds the text of a locked skill and closes the studio, but leaves an own skill readable', async () => {
  const { ask, refused, putOn, home } = await openTenant(served);
  await ownSkill(served.db, home.id, 'ours', 'private');
  await putOn('team');

  expect(await ask('GET /skills/review-threats')).toMatchObject({
    minPlan: 'scale',
    body: '',
    locked: expect.stringContaining('Scale'),
  });
  const replies = [
    await ask('GET /skills/review-threats'),
    await ask('POST /skills/review-threats/check', { files: {} }),
  ];
  expect(JSON.stringify(replies)).not.toContain('A hidden button');
  expect((await ask('GET /skills/ours')).body).toBe('Read each clause.');

  const files = skillFiles('');
  const needsScale = /^403 Skills of your own need the Scale plan/;
  expect(await refused('POST /skills/write-spec/evaluations', { files })).toMatch(needsScale);
  expect(await refused('POST /skills/write-spec/versions', { files, message: 'Try', basedOn: null })).toMatch(
    needsScale,
  );
  expect(await refused('POST /skills/ours/rollback', { number: 1, basedOn: null })).toMatch(needsScale);
});

test("a team sees neither another team's employees nor the skills in their folders", async () => {
  const { ask, home, design } = await openTenant(served);
  const { id: teamId } = await ask('POST /teams', { name: 'Quality' });
  await ask('POST /employees', { slug: 'qa', teamId, name: 'Quinn', skills: ['plan-tests', 'triage-bug'] });
  const viewer = await served.api.as('viewer', home, design);

  expect((await ask('GET /skills/triage-bug')).users).toMatchObject([{ name: 'Quinn' }]);
  expect(idsIn(await ask('GET /skills'))).toContain('plan-tests');
  expect((await ask('GET /skills/triage-bug', undefined, viewer)).users).toEqual([]);
  expect(idsIn(await ask('GET /skills', undefined, viewer))).not.toContain('plan-tests');
});

test('what cannot be read, or was never in use, is not committed', async () => {
  const { ask, refused, home } = await openTenant(served);
  const publish = (files: object, message = 'Try') =>
    refused('POST /skills/write-spec/versions', { files: { ...skillFiles(''), ...files }, message, basedOn: null });
  expect(await publish({ 'evals.yaml': 'cases: [' })).toMatch(/^400 evals\.yaml:1:/);
  expect(await publish({ '../../hooks/update': 'x' })).toMatch(/^400 .* must stay inside the skill's folder/);
  expect(await publish({}, ' ')).toMatch(/^400 .*Say what changed/);

  const { id } = await ownSkill(served.db, home.id, 'unproven', 'private');
  await served.db.skillVersion.update({ where: { id }, data: { status: 'refused', liveAt: null } });
  expect(await refused('POST /skills/unproven/rollback', { number: 1, basedOn: null })).toMatch(
    /^409 .*never been in use/,
  );
  expect((await ask('GET /skill-repository')).url).toBeNull();
});
