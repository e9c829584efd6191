import { isDeepStrictEqual } from 'node:util';
import type { Pack } from '../../domain/employee/pack.js';
import { Fault } from '../../domain/errors.js';
import { changesPrompt, dependsOnPrompt, withPromptOf } from '../../domain/evals/change.js';
import { folderSkillTrials, packEntries, trialsOf } from '../../domain/evals/plan.js';
import type { Plan, Trial } from '../../domain/evals/trial.js';
import type { Assignment } from '../../domain/models/routing.js';
import { skillsOf } from '../../domain/skills/match.js';
import { judgeByRules } from '../../integrations/evals/judge.js';
import type { Settings } from '../../settings.js';
import type { Employee } from '../../store/employees.js';
import { whyNoModel } from '../../store/evals/advance.js';
import { type Evaluation, findBaseline, hashOfPlan, listEvaluations, stands } from '../../store/evals/evaluations.js';
import { trialsOfSkills } from '../../store/evals/open.js';
import { exampleEntries } from '../../store/evals/pack-examples.js';
import { digestOfModels, passedByModel } from '../../store/evals/proof.js';
import { assignmentOf, listRoutes } from '../../store/models/routes.js';
import type { Scope } from '../../store/scope.js';
import { configInForce, validateAgainstLibrary } from '../../store/skills/in-force.js';
import { type Evaluator, evaluate } from './evaluations.js';

/** The employee's next folder, or its seat's next models. */
export type Proposed = { pack: Pack; assignment?: undefined } | { pack?: undefined; assignment: Assignment };

/** What holds now, and so must still hold. Code's part is run to find that out, and the model's is read from the baseline. */
async function heldSoFar(scope: Scope, employee: Employee, { pack, assignment }: Proposed): Promise<Trial[]> {
  const present = employee.version.files as Pack;
  const before = await configInForce(scope, employee);
  const after = pack
    ? await configInForce(scope, { ...employee, config: await validateAgainstLibrary(scope, pack, present) })
    : before;
  if (pack && !changesPrompt(before, after)) return [];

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

type Planned = Omit<Plan, 'passRate' | 'employeeId'> & { models?: string | undefined };

async function planPack(scope: Scope, employee: Employee, pack: Pack, hasBaseline: boolean): Promise<Planned> {
  // A skill in the folder is published by this change, so its own tests must pass, with a baseline or without.
  const isEdited = (skill: { id: string }): boolean =>
    !skillsOf(employee.config).some((each) => isDeepStrictEqual(each, skill));
  const held = hasBaseline ? await heldSoFar(scope, employee, { pack }) : [];
  return { trials: [...folderSkillTrials(pack, employee.version.files as Pack, isEdited), ...held] };
}

/** Each model that is new answers for itself: the first choice with no fallback, and a new fallback in the first place. */
async function planModels(scope: Scope, settings: Settings, employee: Employee, next: Assignment): Promise<Planned> {
  const [routes, present] = await Promise.all([listRoutes(scope, settings), assignmentOf(scope, employee.id)]);
  const { fallback: standIn, ...assignment } = next;
  const [was, now] = [present, next].map((each) => digestOfModels(routes, each));
  const models = now === was ? undefined : now;
  const alone = { reasoning: standIn };
  const fallback = standIn && standIn !== present.fallback ? digestOfModels(routes, alone) : undefined;
  const held = models || fallback ? await heldSoFar(scope, employee, { assignment }) : [];
  const asFallback = ({ id, title, ...trial }: Trial): Trial => ({
    ...{ ...trial, id: `fallback/${id}`, title: `The fallback: ${title}`, assignment: alone },
  });
  return { trials: [...(models ? held : []), ...(fallback ? held.map(asFallback) : [])], assignment, models, fallback };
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
  const { settings } = services;
  const { models, trials, ...planned }: Planned = proposed.pack
    ? await planPack(scope, employee, proposed.pack, baseline !== undefined)
    : await planModels(scope, settings, employee, proposed.assignment);
  const plan: Plan = { ...planned, trials: [], passRate: 1, employeeId: employee.id };
  // Left out rather than skipped, or a pass without a model would still count once there is one.
  for (const trial of trials)
    if (trial.part === 'rules' || !(await whyNoModel(scope, settings, plan, trial))) plan.trials.push(trial);
  if (plan.trials.length === 0) return undefined;
  const subject = { purpose: 'change', employeeId: employee.id, models } as const;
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
