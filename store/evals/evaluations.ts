import { Fault } from '../../domain/errors.js';
import { foldPlan, type StoredPlan, unfoldPlan } from '../../domain/evals/stored-plan.js';
import type { CaseResult, Plan } from '../../domain/evals/trial.js';
import { problemsIn, tally } from '../../domain/evals/verdict.js';
import { mapStrings } from '../../domain/models/json.js';
import type { Json } from '../../domain/models/request.js';
import { storable } from '../../domain/storable.js';
import type { EvaluationRef } from '../../domain/work.js';
import { raiseAlert } from '../actions/alerts.js';
import { type AuditEntry, inChange } from '../audit/change.js';
import { getJson, hashOf, putJson } from '../blobs.js';
import { getEmployee } from '../employees.js';
import type { Prisma, Evaluation as Row } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';

/** `position` is its trial's place in the plan. */
export type Placed = CaseResult & { position: number };
export type Evaluation = Omit<Row, 'results'> & { results: Placed[] };
export type Subject = Pick<Row, 'purpose'> & { employeeId?: string; skillId?: string; models?: string | undefined };

export const CUT_OFF = 'It was not finished, so nothing is known of the rest. Run it again.';

const AUDITED: Record<string, AuditEntry['action']> = {
  'baseline passed': 'eval.baseline_set',
  'change failed': 'eval.change_refused',
  'recheck passed': 'eval.model_passed',
  'recheck failed': 'eval.model_failed',
};

const OPEN = { in: ['queued', 'running'] } satisfies Prisma.EnumEvaluationStatusFilter;

export const hashOfPlan = (plan: Plan): string => hashOf(JSON.stringify(foldPlan(plan)));

export async function openEvaluation(reader: Reader, subject: Subject, plan: Plan): Promise<EvaluationRef> {
  const { db, organizationId } = reader;
  const { id } = await db.evaluation.create({
    data: { ...subject, organizationId, planHash: await putJson(reader, foldPlan(plan)) },
  });
  return { organizationId, evaluationId: id };
}

/** The newest first. */
export async function listEvaluations(
  reader: Reader,
  where: Prisma.EvaluationWhereInput,
  take: number,
): Promise<Evaluation[]> {
  const { db, organizationId } = reader;
  const rows = await db.evaluation.findMany({ where: { ...where, organizationId }, orderBy: { id: 'desc' }, take });
  return rows.map((row) => ({
    ...row,
    results: (row.results as unknown as Placed[]).toSorted((a, b) => a.position - b.position),
  }));
}

export async function getEvaluation(reader: Reader, id: string): Promise<Evaluation> {
  const [found] = await listEvaluations(reader, { id }, 1);
  if (!found) throw new Fault('not_found', 'There is no such evaluation.');
  return found;
}

export async function findBaseline(reader: Reader, employeeId: string): Promise<Evaluation | undefined> {
  return (await listEvaluations(reader, { employeeId, purpose: 'baseline', status: 'passed' }, 1))[0];
}

/** It ended on its merits, and not for want of an answer. */
export function stands({ finishedAt, problems, results }: Evaluation): boolean {
  return finishedAt !== null && !problems.includes(CUT_OFF) && !results.some((each) => each.unanswered);
}

export const planOfEvaluation = (reader: Reader, { planHash }: Evaluation): Promise<Plan> =>
  getJson<StoredPlan>(reader, planHash).then(unfoldPlan);

/** The first result of a trial stands, however often its activity is tried. */
export function addResults({ db: database, organizationId }: Scope, id: string, results: Placed[]): Promise<void> {
  return database.$transaction(async (db) => {
    const { count } = await db.evaluation.updateMany({
      where: { id, organizationId, status: OPEN },
      data: { status: 'running' },
    });
    if (count === 0) return;
    const known = (await getEvaluation({ db, organizationId }, id)).results;
    const fresh = results.filter(({ position }) => !known.some((each) => each.position === position));
    // A case's file or a model can hold what PostgreSQL cannot.
    const cleaned = mapStrings([...known, ...fresh] as unknown as Json, storable);
    await db.evaluation.update({ where: { id }, data: { results: cleaned as object[] } });
  });
}

/** Ends it once. One with a trial that has no result fails, and says that it was cut off. */
export async function finishEvaluation(scope: Scope, id: string): Promise<'passed' | 'failed'> {
  const evaluation = await getEvaluation(scope, id);
  const { purpose, employeeId, results } = evaluation;
  const plan = await planOfEvaluation(scope, evaluation);
  const problems = [
    ...(results.length < plan.trials.length ? [CUT_OFF] : []),
    ...problemsIn(purpose, plan, results),
  ].map(storable);
  const status = problems.length > 0 ? 'failed' : 'passed';
  await inChange(scope, async (change) => {
    const data = { status, problems, finishedAt: new Date() } as const;
    const { count } = await change.db.evaluation.updateMany({ where: { id, status: OPEN }, data });
    const action = AUDITED[`${purpose} ${status}`];
    // A recheck that had no answer is tried again, and says nothing of the model.
    if (count === 0 || !action || !employeeId || (purpose === 'recheck' && !stands({ ...evaluation, ...data }))) return;
    const { name, teamId } = await getEmployee(change, employeeId);
    change.audit({ action, target: { type: 'employee', id: employeeId, name }, teamId, after: tally(results) });
    if (purpose === 'recheck' && status === 'failed')
      await raiseAlert(change, {
        ...{ kind: 'model_regressed', key: id, employeeId, teamId, tell: 'operations' },
        title: `${name} has another model, which fails its cases`,
        message:
          'It is still at work. Give its seat the earlier model or a better one, or turn its dial down. Its Quality tab has the cases.',
      });
  });
  return (await getEvaluation(scope, id)).status === 'passed' ? 'passed' : 'failed';
}

/** Those whose start may have been lost. `skillSync` starts a pushed version's again by itself. */
export async function listOverdue(reader: Reader, openedBefore: Date): Promise<EvaluationRef[]> {
  const { db, organizationId } = reader;
  const open = await listEvaluations(reader, { status: OPEN, createdAt: { lt: openedBefore } }, 100);
  if (open.length === 0) return [];
  const testing = await db.skillVersion.findMany({
    where: { organizationId, status: 'testing' },
    select: { evaluationId: true },
  });
  return open
    .filter(({ id }) => !testing.some(({ evaluationId }) => evaluationId === id))
    .map(({ id }) => ({ organizationId, evaluationId: id }));
}
