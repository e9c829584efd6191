import { ANALYSIS_STEPS, type AnalysisStep } from '../../domain/results.js';
import type { RunStep } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** Records an attempt. For a step that has completed, it records nothing and gives what the step said then. */
export async function beginStep(
  { db, organizationId }: Reader,
  revisionId: string,
  name: AnalysisStep,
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
  name: AnalysisStep,
  outcome: string,
  proceed?: boolean,
): Promise<void> {
  await db.runStep.updateMany({
    where: { organizationId, revisionId, name, proceed: null },
    data: { status: proceed === undefined ? 'failed' : 'completed', outcome, proceed, finishedAt: new Date() },
  });
}

export async function listSteps({ db, organizationId }: Reader, revisionId: string): Promise<RunStep[]> {
  const steps = await db.runStep.findMany({ where: { organizationId, revisionId } });
  return ANALYSIS_STEPS.flatMap((name) => steps.find((step) => step.name === name) ?? []);
}
