import type { RevisionRef, Work } from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { getEmployee } from '../employees.js';
import { routesFor } from '../models/routes.js';
import type { Reader } from '../scope.js';

/** What the employee's files call work on a task, when they give it a tier. */
export const TASK_STEP = 'task';

/** So that a hundred tasks assigned at once are not a hundred calls to a provider at once. */
const MOST_RUNS_AN_EMPLOYEE = 3;
const MOST_HANDOFFS_AT_ONCE = 200;

/** Why an employee cannot work on a task for want of a model. Null if it can. */
export async function lackOfModel(reader: Reader, settings: Settings, employeeId: string): Promise<string | null> {
  const { config } = await getEmployee(reader, employeeId);
  const routes = await routesFor(reader, settings, { employeeId, config, step: TASK_STEP });
  return Array.isArray(routes) ? null : routes.reason;
}

/** An employee takes one request at a time on a task, so that each run reads what the one before it wrote. */
function listNextRuns({ db, organizationId }: Reader): Promise<(RevisionRef & { running: boolean })[]> {
  return db.$queryRaw`
    SELECT "organizationId", "employeeId", "runId", "revisionId", running FROM (
      SELECT *, row_number() OVER (PARTITION BY "employeeId" ORDER BY running DESC, "runId") AS place FROM (
        SELECT DISTINCT ON (run."employeeId", cause."taskId") run."organizationId", run."employeeId",
          run.id AS "runId", revision.id AS "revisionId", revision.status = 'running' AS running, cause."dueAt"
        FROM "RunRevision" revision JOIN "Run" run ON run.id = revision."runId"
          JOIN "TaskRun" cause ON cause."runId" = run.id
          JOIN "Employee" employee ON employee.id = run."employeeId" AND employee."pausedAt" IS NULL
          JOIN "Organization" organization ON organization.id = run."organizationId" AND organization."haltedAt" IS NULL
        WHERE revision."organizationId" = ${organizationId}::uuid AND revision.status IN ('queued', 'running')
        ORDER BY run."employeeId", cause."taskId", run.id
      ) firsts WHERE running OR coalesce("dueAt" <= ${new Date()}, true)
    ) ranked WHERE place <= ${MOST_RUNS_AN_EMPLOYEE}`;
}

/** `repair` adds the runs that have begun, in case a workflow has been lost. */
export async function findBoardWork(
  reader: Reader,
  settings: Settings,
  repair = false,
): Promise<Required<Pick<Work, 'handoffs' | 'agentRuns'>>> {
  const { db, organizationId } = reader;
  const [handoffs, runs] = await Promise.all([
    db.handoff.findMany({
      where: { organizationId, status: { in: ['emitted', 'accepted'] } },
      select: { id: true },
      orderBy: { id: 'asc' },
      take: MOST_HANDOFFS_AT_ONCE,
    }),
    listNextRuns(reader),
  ]);
  const able = new Set<string>();
  for (const employeeId of new Set(runs.filter(({ running }) => !running).map((run) => run.employeeId)))
    if (!(await lackOfModel(reader, settings, employeeId))) able.add(employeeId);
  return {
    handoffs: handoffs.map(({ id }) => id),
    agentRuns: runs.flatMap(({ running, ...run }) => ((running ? repair : able.has(run.employeeId)) ? run : [])),
  };
}
