import { expect, onTestFinished, test } from 'vitest';
import { commitSkill } from '../../../api/orchestration/skills.js';
import { setDial } from '../../../store/actions/autonomy.js';
import { saveConnection } from '../../../store/connections.js';
import { startFakeModel } from '../../support/fake-model.js';
import { officesForFile } from '../../support/offices.js';
import { nextRun, skillFiles, syncedTo } from '../../support/skills.js';
import { teamReply } from '../../support/team-model.js';
import type { Teams } from '../../support/teams.js';
import { until } from '../../support/until.js';

const offices = officesForFile();
const { served } = offices;

async function publish(teams: Teams, files: Record<string, string>, id = 'write-spec') {
  const { commit } = await commitSkill(served, teams.scope, { id, files, message: 'Publish' });
  expect((await syncedTo(teams, commit)).skills.find((skill) => skill.id === id).newest).toMatchObject({
    status: 'live',
    problems: [],
  });
  return commit;
}

const hire = (teams: Teams, skills: string[]) =>
  teams.call('POST /api/v1/employees', { body: { slug: 'product-owner', teamId: teams.product.id, skills } });

const OPEN = {
  'SKILL.md':
    '---\nname: billing-voice\ndescription: Use for anything about invoices and refunds.\n---\nFollow tone.md.\n',
  'tone.md': 'Never blame the payer.',
};

test('a run in flight keeps the version that it began with', async () => {
  const teams = await offices.openTeams();
  const commit = await publish(teams, skillFiles('Be brief.'));
  teams.model.script({ hold: true, text: 'Not a draft, so it is asked again.' });
  const task = await teams.assign();
  await until(teams.model.holding);
  const next = await publish(teams, skillFiles('Be long.', { version: '3.0.0' }));
  teams.model.release();

  expect((await teams.held(task)).trace.skills[0]).toMatchObject({ id: 'write-spec', version: '2.0.0', commit });
  expect(teams.model.requests.map(({ text }) => /Be (brief|long)/.exec(text)?.[1])).toEqual(['brief', 'brief']);
  expect((await nextRun(teams)).skill).toMatchObject({ version: '3.0.0', commit: next });
});

test("an organization's skill fires by its description there, and is invisible to every other", async () => {
  const [ours, theirs] = await Promise.all([offices.openTeams(), offices.openTeams()]);
  await publish(ours, skillFiles('Be brief.'));
  await publish(ours, OPEN, 'billing-voice');
  const { id, seatId: assigneeSeatId } = (await hire(ours, ['write-spec', 'billing-voice'])).body;
  await setDial(ours.scope, id, 'gated', true);
  const { prompt, trace } = await nextRun(ours, { assigneeSeatId, title: 'Refund an invoice' });
  expect(prompt).toContain('Never blame the payer.');
  expect(trace.skills[1]).toMatchObject({ id: 'billing-voice', why: expect.stringContaining('refund, invoice') });
  expect((await nextRun(ours, { assigneeSeatId })).prompt).not.toContain('tone.md');

  expect((await ours.call('GET /api/v1/skills')).text).toContain('billing-voice');
  expect((await theirs.call('GET /api/v1/skills')).text).not.toContain('billing-voice');
  expect((await theirs.call('GET /api/v1/skills/billing-voice')).status).toBe(404);
  expect(await theirs.ask('GET /skill-repository')).toMatchObject({ url: null, skills: [] });
  expect((await hire(theirs, ['billing-voice'])).body.detail).toContain('is not a skill in the folder or the library');
  expect((await nextRun(theirs)).prompt).not.toContain('Be brief.');

  await served.db.employee.update({ where: { id: ours.product.employee.id }, data: { managed: true } });
  expect((await nextRun(ours)).prompt).not.toContain('Be brief.');
});

test('a skill waits for its source, and then runs on the tier that it suggests', async () => {
  const [teams, fast] = await Promise.all([offices.openTeams(), startFakeModel({ reply: teamReply })]);
  onTestFinished(fast.close);
  const [usual] = await teams.list('/models');
  const added = await teams.ask('POST /models', {
    name: 'Fast',
    ...fast.setup,
    signature: { retention: 'self_hosted' },
  });
  await teams.ask(`PUT /employees/${teams.product.employee.id}/models`, { fast: added.id, reasoning: usual.id });
  await publish(teams, skillFiles('Be brief.', { more: 'sources: [jira]\nmodel_tier: fast\n' }));

  const { prompt, trace } = await nextRun(teams);
  expect([prompt?.includes('Be brief.'), fast.requests]).toEqual([false, []]);
  expect(trace.leftOut).toEqual([expect.stringContaining('It needs a connection to jira')]);
  await saveConnection(teams.scope, 'tracker', () => ({ type: 'jira', config: {} }));
  await nextRun(teams);
  expect(fast.requests[0].text).toContain('Be brief.');
});
