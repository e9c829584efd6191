import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { scheduleIdOf } from '../../api/orchestration/schedules.js';
import { AGENCY, AGENCY_DATE } from '../support/agency.js';
import { officesForFile } from '../support/offices.js';

const { served, openTeams } = officesForFile();
const outside = mkdtempSync(join(tmpdir(), 'cadre-onboarding-'));
afterAll(() => rmSync(outside, { recursive: true, force: true }));

function employeeIn(name: string, env = {}) {
  const folder = join(outside, name);
  const cadre = (...args: string[]) => served.deployment.cadre(args, { env, cwd: outside });
  return {
    ...{ folder, cadre },
    async apply(...flags: string[]) {
      const { code, stdout, stderr } = await cadre('employee', 'apply', folder, '--json', ...flags);
      return { code, stderr, ...(stdout && JSON.parse(stdout)) };
    },
    edit(file: string, from: string, to: string) {
      const text = readFileSync(join(folder, file), 'utf8');
      expect(text).toContain(from);
      writeFileSync(join(folder, file), text.replace(from, to));
    },
  };
}

test('an analyst is made from a folder alone, runs, and is changed only past its checks', async () => {
  const { folder, cadre, apply, edit } = employeeIn('collections');
  expect((await cadre('employee', 'new', folder, '--name', 'Cole: #1')).code).toBe(0);
  edit('charter.md', 'Watches', 'Guards');
  const again = await cadre('employee', 'new', folder, '--kind', 'team');
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining('is not empty')]);
  expect(readFileSync(join(folder, 'charter.md'), 'utf8')).toMatch(/^Guards/);

  writeFileSync(join(folder, 'workflows.yaml'), 'daily: true\n');
  expect(await apply()).toMatchObject({
    ...{ code: 0, outcome: 'hired', version: 1, cases: { passed: 2, failed: 0 }, nextRun: null },
    warnings: [expect.stringMatching(/^workflows\.yaml sets nothing/), expect.stringContaining('exports is not')],
  });
  const run = await cadre('analyze', AGENCY, '--date', AGENCY_DATE, '--employee', 'collections', '--json');
  const { status, kpis, flags, report } = JSON.parse(run.stdout);
  expect([status, report]).toEqual(['completed', expect.stringContaining('Cole: #1 brief')]);
  expect(kpis).toContainEqual(expect.objectContaining({ key: 'late_share_pct', status: 'red' }));
  expect(flags).toContainEqual(expect.objectContaining({ rule: 'late_client', subject: 'Quillon Capital' }));

  edit('escalation.yaml', 'late_balance > 5000', 'late_balanse > 9000');
  expect(await apply()).toMatchObject({ code: 2, stderr: expect.stringMatching(/^escalation\.yaml:15: .*balanse/) });
  edit('escalation.yaml', 'late_balanse', 'late_balance');
  const problems = [expect.stringContaining('The flag late_client/Birch Labs was not raised')];
  expect(await apply()).toMatchObject({ code: 1, outcome: 'refused', version: 1, problems });

  edit('evals/cases.yaml', ', late_client/Birch Labs]', ']');
  edit('employee.yaml', '07:30', '09:15');
  const tried = await cadre('employee', 'apply', folder, '--dry-run', '--replay');
  expect(tried.stdout).toMatch(/--- escalation\.yaml.*\+ {2}when: late_balance > 9000.*Replay: .*over 1 day/s);
  expect(tried.stdout).toMatch(/A client is late \(.+\): medium → not raised.*would be saved as version 2/s);
  const saved = await apply();
  expect(saved).toMatchObject({ outcome: 'saved', version: 2, nextRun: expect.any(String) });
  expect(saved.diff.map(({ file }) => file)).toEqual(['employee.yaml', 'escalation.yaml', 'evals/cases.yaml']);
  const { id } = await served.db.employee.findFirstOrThrow({ where: { slug: 'collections' } });
  const { spec } = await served.temporal.schedule.getHandle(scheduleIdOf(id)).describe();
  expect(spec.calendars).toMatchObject([{ hour: [{ start: 9 }], minute: [{ start: 15 }] }]);
}, 180_000);

test('a team employee is made from a folder alone, works on a task with its files, and may not regress', async () => {
  const teams = await openTeams();
  const { folder, cadre, apply, edit } = employeeIn('spec-writer', { CADRE_ORG: teams.organization.slug });
  await cadre('employee', 'new', folder, '--kind', 'team', '--team', 'QA');
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(['README.md', 'autonomy.yaml', 'evals', 'skills']));
  expect(await apply()).toMatchObject({ code: 0, outcome: 'hired', warnings: [] });

  const { id, name, teamId, seatId } = (await teams.list('/employees')).find(({ slug }) => slug === 'spec-writer');
  expect([name, teamId]).toEqual(['Spec Writer', teams.qa.id]);
  await teams.ask(`PUT /employees/${id}/dial`, { dial: 'draft_only' });
  expect(await teams.held(await teams.create({ teamId, assigneeSeatId: seatId }))).toMatchObject({ type: 'spec' });
  const { text } = teams.model.requests.at(-1);
  for (const words of ['Turns each request', 'Be brief and concrete', 'Make each story small', 'Name who does what'])
    expect(text).toContain(words);

  edit('persona.md', 'Be brief', 'Be vague');
  teams.model.always(() => 'I would rather not.');
  const problems = [expect.stringMatching(/^export-request: The checks turned the draft down/)];
  expect(await apply()).toMatchObject({ code: 1, outcome: 'refused', version: 1, problems });
}, 180_000);
