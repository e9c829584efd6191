import type { EvaluationRef } from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { resolveAlerts } from '../actions/alerts.js';
import { inChange } from '../audit/change.js';
import type { Employee } from '../employees.js';
import type { Reader, Scope } from '../scope.js';
import { type Evaluation, listEvaluations, openEvaluation, stands } from './evaluations.js';
import { planBaseline } from './open.js';
import { findProof, modelsOf, passedByModel } from './proof.js';

// CADRE_MODEL, a connection's address and the choice of the default can change a seat's model with no request to refuse.

const RETRY_AFTER_MS = 6 * 3_600_000;

export const MODEL_STANDINGS = ['proven', 'untested', 'failing'] as const;

interface Standing {
  standing: (typeof MODEL_STANDINGS)[number];
  /** The latest recheck of the models that serve now. */
  last?: Evaluation | undefined;
}

/** Whether the models that serve the employee now have passed what its baseline's did. Null if there are none of either. */
export async function standingOfModels(
  reader: Reader,
  settings: Settings,
  employeeId: string,
): Promise<Standing | null> {
  const proof = await findProof(reader, employeeId);
  const models = proof && (await modelsOf(reader, settings, employeeId)).models;
  if (!proof || !models) return null;
  if (models === proof.models) return { standing: 'proven' };
  const OR = [{ purpose: 'recheck' as const }, { purpose: 'change' as const, status: 'passed' as const }];
  const [last] = await listEvaluations(reader, { employeeId, models, id: { gt: proof.id }, OR }, 1);
  if (!last || !stands(last)) return { standing: 'untested', last };
  return { standing: last.status === 'passed' ? 'proven' : 'failing', last };
}

/** Gives the evaluation that must run, if the employee's models are untested. */
export async function recheckModels(
  scope: Scope,
  settings: Settings,
  employee: Employee,
): Promise<EvaluationRef | null> {
  const { db, organizationId } = scope;
  const employeeId = employee.id;
  const { standing, last } = (await standingOfModels(scope, settings, employeeId)) ?? {};
  const alerts = { kind: 'model_regressed', employeeId };
  if (standing === 'proven' && (await db.alert.count({ where: { ...alerts, organizationId, resolvedAt: null } })))
    await inChange(scope, (change) => resolveAlerts(change, alerts));
  if (standing !== 'untested') return null;
  if (last && !last.finishedAt) return { organizationId, evaluationId: last.id };
  if (last?.finishedAt && Date.now() - last.finishedAt.getTime() < RETRY_AFTER_MS) return null;

  const [{ trials }, passed, { models, assignment }] = await Promise.all([
    planBaseline(scope, employee),
    passedByModel(scope, employeeId),
    modelsOf(scope, settings, employeeId),
  ]);
  const held = trials.filter(({ part, id }) => part === 'model' && passed.includes(id));
  const plan = { trials: held, passRate: 1, employeeId, assignment };
  return openEvaluation(scope, { purpose: 'recheck', employeeId, models }, plan);
}
