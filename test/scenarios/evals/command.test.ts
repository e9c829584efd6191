import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { builtinEmployees } from '../../../integrations/employee-folders.js';
import { packageRoot } from '../../../settings.js';
import { createDeployment } from '../../support/deployment.js';
import { ableOwner } from '../../support/eval-model.js';
import { startFakeModel } from '../../support/fake-model.js';
import { replies, teamReply } from '../../support/team-model.js';
import { until } from '../../support/until.js';

const scratch = mkdtempSync(join(tmpdir(), 'cadre-eval-'));
let deployment: Awaited<ReturnType<typeof createDeployment>>;
beforeAll(async () => {
  deployment = await createDeployment();
});
afterAll(async () => {
  await deployment.close();
  rmSync(scratch, { recursive: true });
});

function edit(file: string, from: string, to: string) {
  expect(readFileSync(file, 'utf8')).toContain(from);
  writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
}

test('every employee and skill that ships has cases, and passes those that need no model', async () => {
  const { code, stdout } = await deployment.cadre(['eval', '--json']);
  const { subjects } = JSON.parse(stdout);
  expect(subjects.filter(({ status }) => status !== 'passed')).toEqual([]);
  expect(subjects.map(({ name }) => name)).toEqual(
    expect.arrayContaining([...(await builtinEmployees()), 'triage-bug']),
  );
  const answered = subjects.flatMap(({ results }) => results).filter(({ part }) => part === 'model');
  expect([code, new Set(answered.map(({ status }) => status))]).toEqual([0, new Set(['skipped'])]);
});

test('--update takes a new threshold into the cases, but not a broken formula; a bad case gives its line', async () => {
  const folder = join(scratch, 'analyst');
  cpSync(join(packageRoot, 'employees/ops-analyst'), folder, { recursive: true });
  edit(join(folder, 'scorecard.yaml'), 'green: { min: 2.5 }', 'green: { min: 3 }');
  edit(join(folder, 'scorecard.yaml'), 'ar_total * income.days / income', 'ar_total * income.days / income + 1');
  const stale = await deployment.cadre(['eval', folder]);
  expect(stale).toMatchObject({ code: 1, stdout: expect.stringContaining('ler is amber, and not green.') });

  const updated = await deployment.cadre(['eval', folder, '--update']);
  expect(updated).toMatchObject({ code: 1, stdout: expect.stringContaining('dso_days is 31.33, and not 30.33.') });
  expect(updated.stdout).not.toContain('ler is');
  expect(readFileSync(join(folder, 'evals/cases.yaml'), 'utf8')).toMatch(/^# The inputs[\s\S]*ler: amber/);

  edit(join(folder, 'evals/cases.yaml'), 'inputs: sound', 'inputs: missing');
  const broken = await deployment.cadre(['eval', folder]);
  expect(broken).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('evals/cases.yaml:3: cases.0: There is no CSV file'),
  });
});

test("with a model, a skill's folder is answered by it, and fails on what it writes", async () => {
  const model = await startFakeModel({ reply: () => replies.writeUp('PDF invoices and dark mode are here.') });
  onTestFinished(model.close);
  const folder = join(packageRoot, 'employees/product-owner/skills/release-notes');
  const { code, stdout } = await deployment.cadre(['eval', folder, '--json'], { env: model.env });
  expect([code, model.requests.length]).toEqual([1, 1]);
  expect(JSON.parse(stdout).subjects[0].results).toMatchObject([
    { part: 'rules', status: 'passed' },
    { part: 'model', status: 'failed', reasons: ['The draft says “dark mode”, and must not.'] },
  ]);
});

test('a server that starts with another CADRE_MODEL puts the baseline to it, and reports what it fails', async () => {
  const model = await startFakeModel({
    reply: (request) => (request.body.model === 'weak' ? teamReply : ableOwner)(request),
  });
  const own = await createDeployment();
  onTestFinished(async () => void (await Promise.all([own.close(), model.close()])));
  Object.assign(own.env, model.env);
  expect((await own.cadre(['employee', 'apply', join(packageRoot, 'employees/product-owner')])).code).toBe(0);
  own.env.CADRE_MODEL = 'weak';
  await own.spawn(['start']).waitFor(/Portal +http/);
  const { db } = await own.open();
  const alert = await until(() => db.alert.findFirst({ where: { kind: 'model_regressed' } }));
  expect(alert.title).toBe('Product Owner has another model, which fails its cases');
});
