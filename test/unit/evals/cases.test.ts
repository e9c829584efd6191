import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { skillTrials } from '../../../domain/evals/plan.js';
import { readSkillTests } from '../../../domain/evals/read-cases.js';
import { problemsIn } from '../../../domain/evals/verdict.js';
import { readSkillFolder } from '../../../domain/skills/read-skill.js';
import { judgeByRules } from '../../../integrations/evals/judge.js';

const task = { type: 'spec', title: 'Export' };
const writeUp = (summary: string) => ({ action: 'write_up', summary, sections: [] });
const folder = (body: string, cases: object[], retired = {}) => ({
  'SKILL.md': `---\nname: Brief\nversion: 1\ndescription: Keeps it short.\ninputs: [spec]\n---\n${body}`,
  'evals.yaml': stringify({ cases, retired }),
});

async function problems(files: Record<string, string>, earlier?: Record<string, string>) {
  const trials = skillTrials(readSkillFolder('brief', files).skill, files, earlier);
  return problemsIn('skill', { passRate: 1 }, await Promise.all(trials.map((trial) => judgeByRules(trial))));
}

test.each([
  [{ task: { ...task, type: 'release' }, expect: { prompt: { has: ['Export'] } } }, 'The skill brief was not used'],
  [{ expect: { withoutSkills: ['brief'] } }, 'was used, and must not be'],
  [
    { expect: { prompt: { has: [['long', 'lengthy'].map((word) => `Be ${word}`)] } } },
    'does not say “Be long” or “Be lengthy”',
  ],
  [{ expect: { prompt: { lacks: ['BE  short'] } } }, 'The prompt says'],
  [{ reply: writeUp('Fine.'), expect: { refused: 'ran' } }, 'let the reply through'],
  [{ reply: writeUp(' '), expect: { refused: 'ran and tested nothing' } }, 'is empty'],
  [{ reply: writeUp('Fine.'), expect: { output: { action: 'spec' } } }, 'It proposed write_up, and not spec'],
  [{ reply: writeUp('Fine.'), expect: { output: { needsPerson: true } } }, 'did not hold it'],
  [{ reply: writeUp('It saves $400.'), expect: { output: { needsPerson: false } } }, 'The checks held it'],
  [{ reply: writeUp('Fine.'), expect: { output: { removes: [2] } } }, 'It would delete nothing, and not #2'],
])('a case that needs no model can fail: %j', async (given, reason) => {
  expect(await problems(folder('Be short.', [{ id: 'one', task, ...given }]))).toEqual([
    expect.stringContaining(reason),
  ]);
});

test.each([
  [{ expect: {} }, 'could never fail'],
  [{ expect: { output: { has: [] } } }, 'could never fail'],
  [{ expect: { refused: 'ran' } }, 'needs a recorded reply'],
  [{ expect: { skill: ['brief'] } }, 'evals.yaml:7: cases.0.expect.skill'],
])('a case that says nothing, or is misspelt, is refused: %j', (given, reason) => {
  expect(() => readSkillTests(folder('', [{ id: 'one', task, ...given }]))).toThrow(reason);
});

test('a test that a change deletes or loosens is held against it, unless that change retires it', async () => {
  const wanting = (phrase: string) => [{ id: 'one', task, expect: { prompt: { has: [phrase] } } }];
  const live = folder('Be short.', wanting('Be short'));
  const caught = [expect.stringMatching(/^one: The prompt does not say “Be short”.*`retired`/)];
  expect(await problems(folder('Ramble.', []), live)).toEqual(caught);
  expect(await problems(folder('Ramble.', wanting('Ramble')), live)).toEqual(caught);
  expect(await problems(folder('Be short. Be kind.', []), live)).toEqual([]);

  const retired = { one: 'Length is welcome now.' };
  expect(await problems(folder('Ramble.', [], retired), live)).toEqual([]);
  expect(await problems(folder('Ramble.', [], retired), folder('Be short.', wanting('Be short'), retired))).toEqual(
    caught,
  );
});

test('the pass rate forgives a miss of the model, but not an outage or a case that code decides', () => {
  const result = (status: string, more = {}) => ({
    id: 'a',
    part: 'model',
    origin: 'own',
    status,
    reasons: ['No.'],
    ...more,
  });
  const judge = (last: object, passRate = 0.75) =>
    problemsIn('baseline', { passRate }, [result('passed'), result('passed'), result('passed'), last]);
  expect(judge(result('failed'))).toEqual([]);
  expect(judge(result('failed'), 0.8)).toEqual(['3 of 4 rated cases passed, and 80% must.', 'a: No.']);
  expect(judge(result('failed', { unanswered: true }))).toEqual(['a: No.']);
  expect(judge(result('failed', { part: 'rules' }))).toEqual(['a: No.']);
  expect(problemsIn('baseline', { passRate: 1 }, [result('skipped')])).toEqual([
    expect.stringContaining('No case could be run'),
  ]);
});

const TESTS = '# Ours\ncases:\n  - id: one\n    task: { type: spec, title: Export }\n    expect: { skills: [brief] }\n';

test('tests whose lines end in a carriage return alone are read, and not taken for a comment', () => {
  expect(readSkillTests({ 'evals.yaml': TESTS.replaceAll('\n', '\r') }).cases).toMatchObject([{ id: 'one' }]);
});

test.each([
  ['    task', '\ttask', 'evals.yaml:4: It is indented with a tab'],
  ['cases:\n  - id: ', 'cases:\n  - id:\u00a0', 'evals.yaml:3: It has a no-break space'],
  ['# Ours', '```yaml', 'evals.yaml:1: Remove the ``` lines'],
  ['    task', '    id: two\n    task', 'evals.yaml:4: id: It is given twice'],
  ['type: spec', 'type: Spec', 'evals.yaml:4: cases.0.task.type: It must be spec, story, test, review or release'],
  [', title: Export', '', 'evals.yaml:4: cases.0.task.title: It is missing'],
  ['title: Export', 'title: ', 'evals.yaml:4: cases.0.task.title: It has no value'],
  ['[brief]', 'brief', 'evals.yaml:5: cases.0.expect.skills: It must be a list'],
])('a slip in a file is named in plain words, with its line: %j as %j', (right, wrong, problem) => {
  expect(() => readSkillTests({ 'evals.yaml': TESTS.replace(right, wrong) })).toThrow(problem);
});
