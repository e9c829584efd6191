import { isDeepStrictEqual } from 'node:util';
import type { Pack } from '../../domain/employee/pack.js';
import { Fault } from '../../domain/errors.js';
import { changesPrompt, dependsOnPrompt, withPromptOf } from '../../domain/evals/change.js';
import { folderSkillTrials, packEntries, trialsOf } from '../../domain/evals/plan.js';
import type { Plan, Trial } from '../../domain/evals/trial.js';
import { TIERS } from '../../domain/models/request.js';
import { type Assignment, SLOTS } from '../../domain/models/routing.js';
import { skillsOf } from '../../domain/skills/match.js';
import { judgeByRules } from '../../integrations/evals/judge.js';
import type { Employee } from '../../store/employees.js';
import { whyNoModel } from '../../store/evals/advance.js';
import {
  type Evaluation,
  findBaseline,
  listEvaluations,
  passedByModel,
  stands,
} from '../../store/evals/evaluations.js';
import { trialsOfSkills } from '../../store/evals/open.js';
import { exampleEntries } from '../../store/evals/pack-examples.js';
import { assignmentOf, listRoutes } from '../../store/models/routes.js';
import type { Scope } from '../../store/scope.js';
import { configInForce, validateAgainstLibrary } from '../../store/skills/in-force.js';
import { type Evaluator, evaluate, hashOfPlan } from './evaluations.js';

/** The employee's next folder, or its seat's next models. */
export type Proposed = { pack: Pack; assignment?: undefined } | { pack?: undefined; assignment: Assignment };

/** What holds now, and so must still hold. Code's part is run to find that out, and the model's is read from the baseline. */
async function heldSoFar(scope: Scope, employee: Employee, { pack, assignment }: Proposed): Promise<Trial[]> {
  const present = employee.version.files as Pack;
  const before = await configInForce(scope, employee);
  const after = pack
    ? await configInForce(scope, { ...employee, config: await validateAgainstLibrary(scope, pack, present) })
    : before;
  const models = await assignmentOf(scope, employee.id);
  if (assignment ? SLOTS.every((slot) => assignment[slot] === models[slot]) : !changesPrompt(before, after)) return [];

  const entries = [...packEntries(pack ?? present, present), ...(await exampleEntries(scope, employee.id))];
  const trials = [
    ...trialsOf(entries, withPromptOf(before, after)),
    ...(assignment ? await trialsOfSkills(scope, employee, before) : []),
  ];
  const passed = await passedByModel(scope, employee.id);
  const held: Trial[] = [];
  for (const trial of trials.filter(dependsOnPrompt)) {
    const holds =
      trial.part === 'model'
        ? passed.includes(trial.id)
        : pack && (await judgeByRules({ ...trial, config: before })).status !== 'failed';
    if (holds) held.push(trial);
  }
  return held;
}

/** The model that is new must answer for itself, so it has no fallback. A new fallback alone answers in the first place. */
function candidateOf({ fallback, ...tiers }: Assignment, present: Assignment): Assignment {
  return fallback && TIERS.every((tier) => tiers[tier] === present[tier]) ? { reasoning: fallback } : tiers;
}

async function planChange(
  services: Evaluator,
  scope: Scope,
  employee: Employee,
  proposed: Proposed,
  baseline?: Evaluation,
): Promise<Plan> {
  const { pack } = proposed;
  const assignment = proposed.assignment && candidateOf(proposed.assignment, await assignmentOf(scope, employee.id));
  // A skill in the folder is published by this change, so its own tests must pass, with a baseline or without.
  const isEdited = (skill: { id: string }): boolean =>
    !skillsOf(employee.config).some((each) => isDeepStrictEqual(each, skill));
  const trials = [
    ...(pack ? folderSkillTrials(pack, employee.version.files as Pack, isEdited) : []),
    ...(baseline ? await heldSoFar(scope, employee, proposed) : []),
  ];
  const routes = assignment ? await listRoutes(scope, services.settings) : [];
  const models = routes.flatMap(({ id, url, model }) =>
    Object.values({ ...assignment }).includes(id) ? `${url} ${model}` : [],
  );
  const plan: Plan = { trials: [], passRate: 1, employeeId: employee.id, assignment, models };
  // Left out rather than skipped, or a pass without a model would still count once there is one.
  for (const trial of trials)
    if (trial.part === 'rules' || !(await whyNoModel(scope, services.settings, plan, trial))) plan.trials.push(trial);
  return plan;
}

/**
 * The evaluation that a change depends on, which may still be running. Undefined where no case bears on it. A verdict
 * stands until the next baseline, so that a change cannot be sent again until a model happens to pass.
 */
export async function evaluateChange(
  services: Evaluator,
  scope: Scope,
  employee: Employee,
  proposed: Proposed,
): Promise<Evaluation | undefined> {
  if (employee.leftAt) return undefined;
  const baseline = await findBaseline(scope, employee.id);
  const plan = await planChange(services, scope, employee, proposed, baseline);
  if (plan.trials.length === 0) return undefined;
  const subject = { purpose: 'change', employeeId: employee.id } as const;
  const [last] = await listEvaluations(scope, { ...subject, planHash: hashOfPlan(plan), id: { gt: baseline?.id } }, 1);
  return last && stands(last) ? last : evaluate(services, scope, subject, plan);
}

export function refuseUnlessPassed(evaluation: Evaluation | undefined): void {
  if (!evaluation || evaluation.status === 'passed') return;
  const evaluating = !evaluation.finishedAt;
  const message = evaluating
    ? 'Nothing is saved yet: a model is answering the cases that this change must pass. Send it again once they have passed.'
    : [
        'It was not saved, because it does not pass the cases that it must.',
        ...evaluation.problems,
        "Change it, or retire a case that no longer applies on the employee's Quality tab.",
      ].join('\n');
  throw new Fault('conflict', message, { details: { evaluationId: evaluation.id, evaluating } });
}

/** Call before a change to an employee's prompt or models is saved. */
export async function requireNoRegression(
  services: Evaluator,
  scope: Scope,
  employee: Employee,
  proposed: Proposed,
): Promise<void> {
  refuseUnlessPassed(await evaluateChange(services, scope, employee, proposed));
}
