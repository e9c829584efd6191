import { expect, test } from 'vitest';
import { judgeTask } from '../../domain/evals/judge-task.js';
import { skillTrials } from '../../domain/evals/plan.js';
import type { TaskTest } from '../../domain/evals/trial.js';
import { matchSkills } from '../../domain/skills/match.js';
import { tokensIn } from '../../domain/teamwork/budget.js';
import { listShipped } from '../../store/skills/shipped.js';

const shipped = await listShipped();

test.each(shipped)('$id is short, passes the tests that need no model, and has one that does', ({ skill, files }) => {
  const trials = skillTrials(skill, files);
  const results = trials.filter(({ part }) => part === 'rules').map((each) => judgeTask(each, each.test as TaskTest));
  expect(results.length).toBeGreaterThan(1);
  expect(results.flatMap(({ reasons }) => reasons)).toEqual([]);
  expect(trials.map(({ part }) => part)).toContain('model');
  expect(tokensIn(skill.body)).toBeLessThan(400);
});

test('an employee with the whole library is given only the skill that a review calls for', () => {
  const config = {
    ...skillTrials(shipped[0].skill, shipped[0].files)[0].config,
    skills: shipped.map(({ skill }) => skill),
  };
  const used = (heading: string, body = '') =>
    matchSkills(config, 'review', { heading, body }).used.map(({ skill }) => skill.id);

  for (const { id, skill, files } of shipped)
    for (const trial of skillTrials(skill, files)) {
      const { task } = (trial.test as TaskTest).situation;
      expect.soft(used(task?.title ?? '', task?.body), trial.title).toEqual([id]);
    }
  expect(used('Have a look at this')).toHaveLength(shipped.length);
});
