import type { EvaluationRef } from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { haltedSince } from '../actions/safety.js';
import { listEmployees } from '../employees.js';
import type { Scope } from '../scope.js';
import { listOverdue } from './evaluations.js';
import { recheckModels } from './recheck.js';

/** By then, whoever opened it has started it, or never will. */
const START_WITHIN_MS = 10 * 60_000;

/** What the sweep starts. Starting one that is running does nothing, so however long it takes, it is left to end. */
export async function listDueEvaluations(scope: Scope, settings: Settings): Promise<EvaluationRef[]> {
  if (await haltedSince(scope)) return [];
  const due = await listOverdue(scope, new Date(Date.now() - START_WITHIN_MS));
  for (const employee of await listEmployees(scope)) {
    const recheck = !employee.pausedAt && (await recheckModels(scope, settings, employee));
    if (recheck && !due.some(({ evaluationId }) => evaluationId === recheck.evaluationId)) due.push(recheck);
  }
  return due;
}
