import { type CaseResult, type Plan, skipped, type Trial } from '../../domain/evals/trial.js';
import type { StoredDay } from '../../domain/replay/score-day.js';
import { assemble } from '../../domain/teamwork/assemble.js';
import type { Settings } from '../../settings.js';
import { TASK_STEP } from '../board/due.js';
import { routesFor } from '../models/routes.js';
import { loadStoredDay } from '../replay/past-day.js';
import type { Reader, Scope } from '../scope.js';
import { addResults, getEvaluation, type Placed, planOfEvaluation } from './evaluations.js';

/** Why no model can answer the trial. Null if one can. */
export async function whyNoModel(
  reader: Reader,
  settings: Settings,
  plan: Pick<Plan, 'employeeId' | 'assignment'>,
  { config, test, ...trial }: Trial,
): Promise<string | null> {
  const employeeId = trial.employeeId ?? plan.employeeId;
  const assignment = trial.assignment ?? plan.assignment;
  if (!employeeId) return 'It needs a model, and no employee is at work whose models it could use.';
  const use =
    'situation' in test ? { step: TASK_STEP, tier: assemble(config, test.situation).brief.tier } : { step: 'report' };
  const routes = await routesFor(reader, settings, { employeeId, config, assignment, ...use });
  return Array.isArray(routes) ? null : `It needs a model. ${routes.reason}`;
}

type Judge = (trial: Trial, loadDay: (revisionId: string) => Promise<StoredDay>) => Promise<CaseResult>;

/** Settles every trial that needs no call of a model, and gives the positions of the others. It is safe to repeat. */
export async function settleByRules(scope: Scope, settings: Settings, id: string, judge: Judge): Promise<number[]> {
  const evaluation = await getEvaluation(scope, id);
  if (evaluation.finishedAt) return [];
  const plan = await planOfEvaluation(scope, evaluation);
  const results: Placed[] = [];
  const left: number[] = [];
  for (const [position, trial] of plan.trials.entries()) {
    if (evaluation.results.some((each) => each.position === position)) continue;
    if (trial.part === 'rules' || trial.skip) {
      results.push({ ...(await judge(trial, (revisionId) => loadStoredDay(scope, revisionId))), position });
      continue;
    }
    const lack = await whyNoModel(scope, settings, plan, trial);
    if (lack) results.push({ ...skipped(trial, lack), position });
    else left.push(position);
  }
  await addResults(scope, id, results);
  return left;
}
