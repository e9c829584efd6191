import type { StepName } from '../../domain/results.js';
import type { RunStep } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** Records an attempt. For a step that has completed, it records nothing and gives what the step said then. */
export async function beginStep(
  { db, organizationId }: Reader,
  revisionId: string,
  name: StepName,
): Promise<{ proceed: boolean } | null> {
  const [step] = await db.$queryRaw<Pick<RunStep, 'proceed'>[]>`
    INSERT INTO "RunStep" AS step ("organizationId", "revisionId", name, status, attempts, "startedAt")
    VALUES (${organizationId}::uuid, ${revisionId}::uuid, ${name}, 'running', 1, clock_timestamp())
    ON CONFLICT ("revisionId", name) DO UPDATE SET
      attempts = step.attempts + (step.proceed IS NULL)::int,
      status = CASE WHEN step.proceed IS NULL THEN 'running' ELSE step.status END
    RETURNING proceed`;
  return typeof step?.proceed === 'boolean' ? { proceed: step.proceed } : null;
}

/** Without `proceed`, the attempt failed. */
export async function endStep(
  { db, organizationId }: Reader,
  revisionId: string,
  name: StepName,
  outcome: string,
  proceed?: boolean,
): Promise<void> {
  await db.runStep.updateMany({
    where: { organizationId, revisionId, name, proceed: null },
    data: { status: proceed === undefined ? 'failed' : 'completed', outcome, proceed, finishedAt: new Date() },
  });
}

/** In the order in which they began. */
export function listSteps({ db, organizationId }: Reader, revisionId: string): Promise<RunStep[]> {
  return db.runStep.findMany({ where: { organizationId, revisionId }, orderBy: { startedAt: 'asc' } });
}

/** Why a run's last step failed. One that never said why is ended with `cutOff`. */
export async function explainFailure(reader: Reader, revisionId: string, cutOff: string): Promise<string> {
  const step = (await listSteps(reader, revisionId)).findLast(
    ({ status }) => status === 'failed' || status === 'running',
  );
  if (step?.status === 'running') await endStep(reader, revisionId, step.name as StepName, cutOff);
  return (step?.status === 'failed' && step.outcome) || cutOff;
}
