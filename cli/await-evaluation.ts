import { awaitEvaluation } from '../api/orchestration/evaluations.js';
import { evaluateChange, refuseUnlessPassed } from '../api/orchestration/evidence.js';
import type { Pack } from '../domain/employee/pack.js';
import type { Employee } from '../store/employees.js';
import type { Evaluation } from '../store/evals/evaluations.js';
import type { Scope } from '../store/scope.js';
import type { Servers } from './servers/open.js';
import { withWorker } from './servers/with-worker.js';

/** Starts a worker only for one that has not ended. */
export async function untilEnded(servers: Servers, scope: Scope, evaluation: Evaluation): Promise<Evaluation> {
  if (evaluation.finishedAt) return evaluation;
  return withWorker(servers, () => awaitEvaluation(servers, scope, evaluation.id));
}

/** Refuses a folder that regresses, once a model has answered whatever it must. */
export async function passEvals(servers: Servers, scope: Scope, employee: Employee, pack: Pack): Promise<void> {
  const evaluation = await evaluateChange(servers, scope, employee, { pack });
  refuseUnlessPassed(evaluation && (await untilEnded(servers, scope, evaluation)));
}
