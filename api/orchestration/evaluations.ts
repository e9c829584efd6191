import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import { Fault } from '../../domain/errors.js';
import type { Plan } from '../../domain/evals/trial.js';
import { type EvaluationRef, evaluationWorkflowId } from '../../domain/work.js';
import { judgeByRules } from '../../integrations/evals/judge.js';
import type { Settings } from '../../settings.js';
import { type Employee, refuseIfLeft } from '../../store/employees.js';
import { settleByRules } from '../../store/evals/advance.js';
import {
  type Evaluation,
  finishEvaluation,
  getEvaluation,
  hashOfPlan,
  listEvaluations,
  openEvaluation,
  type Subject,
} from '../../store/evals/evaluations.js';
import { planBaseline } from '../../store/evals/open.js';
import { modelsOf } from '../../store/evals/proof.js';
import type { Reader, Scope } from '../../store/scope.js';
import type { evaluation } from '../../workflows/index.js';
import type { Workflows } from './analyses.js';
import { PATIENCE_MS } from './dispatch.js';

export type Evaluator = Workflows & { settings: Settings };

/** Safe to repeat: a trial that has a result is not run again. */
export async function startEvaluation({ temporal, taskQueue }: Workflows, ref: EvaluationRef): Promise<void> {
  const start = (): Promise<unknown> =>
    temporal.workflow.start<typeof evaluation>('evaluation', {
      args: [ref],
      taskQueue,
      workflowId: evaluationWorkflowId(ref.evaluationId),
    });
  await temporal.withDeadline(Date.now() + PATIENCE_MS, start).catch((cause: unknown) => {
    if (cause instanceof WorkflowExecutionAlreadyStartedError) return;
    throw new Fault('unavailable', 'Temporal was not reached, so the cases were not started. Try again.', { cause });
  });
}

/**
 * Runs a plan, or takes up the same plan if it is under way. It has ended by the time that this returns, unless it calls
 * a model or reads a stored snapshot: those are a worker's job.
 */
export async function evaluate(services: Evaluator, scope: Scope, subject: Subject, plan: Plan): Promise<Evaluation> {
  const [open] = await listEvaluations(scope, { ...subject, planHash: hashOfPlan(plan), finishedAt: null }, 1);
  const evaluationId = open?.id ?? (await openEvaluation(scope, subject, plan)).evaluationId;
  const isHeavy = plan.trials.some(({ test, skip }) => !skip && 'input' in test && 'revisionId' in test.input);
  if (isHeavy || (await settleByRules(scope, services.settings, evaluationId, judgeByRules)).length > 0)
    await startEvaluation(services, { organizationId: scope.organizationId, evaluationId });
  else await finishEvaluation(scope, evaluationId);
  return getEvaluation(scope, evaluationId);
}

/** If it passes, it is the employee's baseline. `without` is why the cases that need a model are to be skipped. */
export async function evaluateEmployee(
  services: Evaluator,
  scope: Scope,
  employee: Employee,
  without?: string,
): Promise<Evaluation> {
  refuseIfLeft(employee);
  const plan = await planBaseline(scope, employee);
  const trials = plan.trials.map((trial) => (without && trial.part === 'model' ? { ...trial, skip: without } : trial));
  const { models, assignment } = await modelsOf(scope, services.settings, employee.id);
  return evaluate(
    services,
    scope,
    { purpose: 'baseline', employeeId: employee.id, models },
    { ...plan, trials, assignment },
  );
}

/** Waits for the workflow, and then reads the outcome from PostgreSQL. */
export async function awaitEvaluation({ temporal }: Workflows, reader: Reader, id: string): Promise<Evaluation> {
  if (!(await getEvaluation(reader, id)).finishedAt) await temporal.workflow.result(evaluationWorkflowId(id));
  return getEvaluation(reader, id);
}
