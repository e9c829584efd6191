import { expect } from 'vitest';
import { commitSkill } from '../../../api/orchestration/skills.js';
import { setDial } from '../../../store/actions/autonomy.js';
import { AGENCY, AGENCY_DATE, changedFiles } from '../../support/agency.js';
import { PASSWORD } from '../../support/api.js';
import { giveFile } from '../../support/attachments.js';
import { connectEmbedder } from '../../support/code-search.js';
import { fakeModel } from '../../support/model-desk.js';
import type { officesForFile } from '../../support/offices.js';
import { secretOf } from '../../support/served.js';
import { skillFiles } from '../../support/skills.js';
import { replies } from '../../support/team-model.js';
import { until } from '../../support/until.js';

export const NAME = 'Zébulon O’Quixley';
export const EMAIL = 'zq@quixley.example';
/** Any part of either, in any encoding. */
export const TRACE = /quixl|bulon/i;

export async function answered(office, text: string, as = office.call, key?: string) {
  const { body } = await as(`POST /api/v1/employees/${office.employeeId}/questions`, { body: { text, key } });
  await until(() => office.db.runRevision.count({ where: { runId: body.runId, finishedAt: { not: null } } }));
  return body;
}

/** An organization in which one person has an account, logs time, is written about, and has written. */
export async function plant({ served, open }: ReturnType<typeof officesForFile>, name = NAME, email = EMAIL) {
  const office = await open({ autonomy: { routes: { brief: ['ceo.email'] } } });
  const { ask, db, organization } = office;
  const own = { organizationId: organization.id };
  const scope = { ...served, ...own, actor: { type: 'system' } } as const;

  const { url } = await ask('POST /invitations', { email, role: 'owner' });
  const person = served.api.nobody();
  await person('POST /api/v1/auth/invitation', { body: { token: secretOf(url), name, password: PASSWORD } });
  const { secret } = (await person('POST /api/v1/tokens', { body: { name: `${name}'s laptop` } })).body;
  await ask('POST /recipients', { audience: 'ceo', channel: 'email', address: email });

  await office.call('DELETE /api/v1/sources/exports/files', { query: { name: 'aging.csv' } });
  const files = Object.entries(changedFiles(AGENCY)).map(([file, text]) => [
    file,
    text
      .replaceAll('Zoë Raghavan', name)
      .replaceAll('Zoë,Raghavan', name.replace(' ', ','))
      .replace('staff5@harborpine.example', email),
  ]);
  for (const [file, text] of files) await office.upload(file, text);
  await ask('POST /aliases', { kind: 'person', alias: `Z. ${name.split(' ')[1]}`, name });
  await office.run('2026-12-14');
  const about = { subject: name, subjectKind: 'person' };
  await ask('POST /employees/{employee}/directives', { kind: 'context', ...about, text: `${name} is on leave.` });
  await office.grant('brief', 'approval');
  const analysis = await office.run(AGENCY_DATE);
  expect(analysis.status).toBe('completed');
  await office.run();
  await giveFile(office, 'review.csv', `Who,Note\n${name},Write to ${email}\n`);
  await answered(office, `What is the utilization of ${name}?`);
  await answered(office, 'How is cash?', person);

  const model = await fakeModel({ reply: () => 'I do not know.' });
  await office.connectModel(model);
  await connectEmbedder(office);
  await answered(office, `Why might ${name} be so busy lately, do you think?`);
  await answered(office, 'Tell me, how is my marmot?', person);
  const { id: teamId } = await ask('POST /teams', { name: 'Product' });
  const { id, seatId } = await ask('POST /employees', { slug: 'product-owner', teamId });
  await setDial(scope, id, 'gated', true);
  model.always(({ text }) => replies.spec({ problem: `${/\[PERSON_\d+\]/.exec(text)?.[0]} copies rows by hand.` }));
  const fields = { teamId, type: 'spec', title: `An export for ${name}`, body: `Ask @${name}, or ${email}.` };
  const task = await ask('POST /tasks', { ...fields, assigneeSeatId: seatId });
  const draft = await until(() => db.action.findFirst({ where: { taskId: task.id, status: 'held' } }));
  await office.decide(draft, 'approve', { note: `${name} agrees.` });
  await office.idle();
  await ask(`POST /tasks/${task.id}/comments`, { body: `We decided that ${name} owns the export.` });
  await person(`POST /api/v1/tasks/${task.id}/comments`, { body: { body: 'I will.' } });
  await ask(`POST /teams/${teamId}/entities`, { kind: 'project', name: `Handover from ${name}` });
  await commitSkill(served, scope, { id: 'write-up', files: skillFiles('Be brief.'), message: 'Add a skill' });
  await until(() => db.skillVersion.count({ where: { ...own, status: { not: 'testing' } } }));
  await until(() => db.embedding.count({ where: { space: own, hash: { not: { startsWith: 'task/' } } } }));
  await until(async () => (await db.runRevision.count({ where: { ...own, finishedAt: null } })) === 0);
  await office.idle();
  return { ...office, own, person, secret, analysis, model, files };
}
