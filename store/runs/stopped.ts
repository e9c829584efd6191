import { Fault } from '../../domain/errors.js';
import { HALTED } from '../actions/safety.js';
import type { Reader } from '../scope.js';
import { PAUSED } from '../staff/pause.js';

/** Why a run must do no more. Null while it may go on. */
export async function whyStopped({ db, organizationId }: Reader, revisionId: string): Promise<string | null> {
  const [row] = await db.$queryRaw<{ why: string | null }[]>`
    SELECT CASE
      WHEN revision.status = 'cancelled' THEN revision.problems[1]
      WHEN organization."haltedAt" IS NOT NULL THEN ${HALTED}
      WHEN employee."pausedAt" IS NOT NULL THEN ${PAUSED} END AS why
    FROM "RunRevision" revision JOIN "Run" run ON run.id = revision."runId"
      JOIN "Employee" employee ON employee.id = run."employeeId"
      JOIN "Organization" organization ON organization.id = run."organizationId"
    WHERE revision.id = ${revisionId}::uuid AND revision."organizationId" = ${organizationId}::uuid`;
  return row?.why ?? null;
}

/** Takes what `whyStopped` gave, for a caller that asked it earlier. */
export function refuseFor(why: string | null): void {
  if (why) throw new Fault('conflict', why);
}

export async function refuseIfStopped(reader: Reader, revisionId: string): Promise<void> {
  refuseFor(await whyStopped(reader, revisionId));
}

/** A person stopped the run, so it is no error of the employee's. */
export function wasStopped(why: string): boolean {
  return why === HALTED || why === PAUSED;
}
