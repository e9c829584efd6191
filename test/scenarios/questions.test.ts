import { expect, onTestFinished, test } from 'vitest';
import { readCases } from '../../scripts/questions/judge.js';
import { spawnProgram } from '../support/command.js';
import { startFakeModel } from '../support/fake-model.js';

/** Copies the facts that the briefing picks for the question, and where it picks none, makes a figure up. */
function copyist({ text }) {
  const [, picked = ''] = text.split('Facts that may bear on the question:');
  const facts = [...picked.matchAll(/^\{([\w.]+)\} (.+?)(?: is |: )/gm)];
  const isPlain = !/together|good enough|projects are over/.test(picked);
  return (isPlain && facts.map(([, key, name]) => `${name}: {${key}}.`).join(' ')) || 'It is $123,456.';
}

test("the analyst's questions all get their right answers with a model, through npm run try:questions", async () => {
  const model = await startFakeModel({ reply: copyist });
  onTestFinished(model.close);
  const script = spawnProgram(process.execPath, ['--import', 'tsx', 'scripts/try-questions.ts', '--show'], model);
  onTestFinished(() => script.stop());
  const { code, stdout, stderr } = await script.exited;
  expect(code, stdout + stderr).toBe(0);
  expect(stdout.match(/^right /gm)).toHaveLength(readCases().length);
  expect(stdout.match(/^right {2}model/gm).length).toBeGreaterThanOrEqual(25);
  expect(stdout).not.toContain('123,456');
  expect(model.requests.map(({ raw }) => raw).join()).not.toMatch(/fernhill|quillon|kestrel|oakmere|noor|raghavan/i);
}, 600_000);
