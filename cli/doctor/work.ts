import { hostname } from 'node:os';
import type { Client } from '@temporalio/client';
import { backupScheduleId } from '../../api/orchestration/backups.js';
import { isScheduled, scheduleIdOf, sweepScheduleId } from '../../api/orchestration/schedules.js';
import { counted, listed } from '../../domain/report/words.js';
import type { Settings } from '../../settings.js';
import { listConnections } from '../../store/connections.js';
import type { Database } from '../../store/database.js';
import { sweptLately } from '../../store/deployment.js';
import { listEmployees } from '../../store/employees.js';
import type { Deployment } from '../../store/generated/client.js';
import { listOrganizations } from '../../store/organizations.js';
import { listLateEmployees } from '../../store/runs/owed-output.js';
import { taskQueueOf } from '../../temporal.config.js';
import { identify } from '../servers/processes.js';
import { ago, failure, ok, type Verdict, warning } from './finding.js';

/** A poll lasts a minute. Temporal goes on listing a worker for five. */
const POLL_MS = 90_000;
const WORKFLOW_QUEUE = 1;
const GRPC_NOT_FOUND = 5;
const START_A_WORKER = 'Run cadre start, or cadre worker. Nothing is lost meanwhile: the work waits.';

/** A worker is known as PID@HOST, so one that was on this machine need not be waited out. */
function hasEnded(identity: string): boolean {
  const [pid, host] = identity.split('@');
  return host === hostname() && !identify(Number(pid));
}

export async function checkWorkers(temporal: Client, { id }: Deployment): Promise<Verdict> {
  const { namespace } = temporal.options;
  const queue = { namespace, taskQueue: { name: taskQueueOf(id) }, taskQueueType: WORKFLOW_QUEUE };
  const { pollers } = await temporal.workflowService.describeTaskQueue(queue);
  const polling = pollers.filter(
    ({ identity, lastAccessTime }) =>
      Date.now() - Number(lastAccessTime?.seconds) * 1000 < POLL_MS && !hasEnded(identity ?? ''),
  );
  if (polling.length === 0)
    return failure('No worker is polling, so nothing runs and nothing is sent.', START_A_WORKER);
  return ok(`${counted(polling.length, 'worker')} polling: ${listed(polling.map(({ identity }) => identity ?? ''))}.`);
}

/** It asks the service itself, since the client would decrypt the Schedule's arguments. */
async function scheduleProblem(temporal: Client, scheduleId: string, what: string): Promise<Verdict[]> {
  try {
    const { schedule } = await temporal.workflowService.describeSchedule({
      namespace: temporal.options.namespace,
      scheduleId,
    });
    const advice = `Unless that is meant, unpause "${scheduleId}" under Schedules in the Temporal UI.`;
    return schedule?.state?.paused ? [failure(`The Schedule of ${what} is paused in Temporal.`, advice)] : [];
  } catch (error) {
    if ((error as { code?: number }).code !== GRPC_NOT_FOUND) throw error;
    return [
      failure(
        `Temporal has no Schedule of ${what}.`,
        'Start a worker, or restart one: it makes those that are missing.',
      ),
    ];
  }
}

export async function checkSchedules(
  db: Database,
  temporal: Client,
  { id }: Deployment,
  { backups }: Settings,
): Promise<Verdict[]> {
  const wanted = new Map([[sweepScheduleId(taskQueueOf(id)), 'the sweep']]);
  if (backups.time) wanted.set(backupScheduleId(taskQueueOf(id)), 'backups');
  for (const { id: organizationId, slug } of await listOrganizations(db)) {
    const reader = { db, organizationId };
    const [employees, connections] = await Promise.all([listEmployees(reader), listConnections(reader)]);
    for (const employee of employees)
      if (isScheduled(employee, connections)) wanted.set(scheduleIdOf(employee.id), `${employee.name} (${slug})`);
  }
  const problems: Verdict[] = [];
  // In turn, since Temporal limits the rate of these calls.
  for (const [scheduleId, what] of wanted) problems.push(...(await scheduleProblem(temporal, scheduleId, what)));
  return problems.length > 0 ? problems : [ok(`Temporal has the ${counted(wanted.size, 'Schedule')} that it should.`)];
}

/** Whether what is scheduled is getting done, by PostgreSQL's account alone. */
export async function checkOutput(db: Database, { sweptAt }: Deployment): Promise<Verdict[]> {
  const [late, organizations] = await Promise.all([listLateEmployees(db), listOrganizations(db)]);
  const halted = organizations.filter(({ haltedAt }) => haltedAt).map(({ slug }) => slug);
  const found: Verdict[] = [];
  if (!sweptLately(sweptAt)) {
    const advice = 'It needs Temporal and a worker. If both are well, open the newest sweep in the Temporal UI.';
    found.push(failure(sweptAt ? `The sweep last ended ${ago(sweptAt)}.` : 'The sweep has never ended.', advice));
  }
  // Without CADRE_ORG it would also resume those that somebody else has halted.
  for (const slug of halted)
    found.push(warning(`The kill switch is on in ${slug}.`, `When it is safe, run: CADRE_ORG=${slug} cadre resume`));
  if (late.length > 0) {
    const message = `Scheduled output is late from ${listed(late.map(({ name }) => name))}.`;
    const advice =
      'No run begins without a worker, or under the kill switch. If one began, its page in the portal says why it failed.';
    found.push(failure(message, advice));
  }
  return found.length > 0 || !sweptAt ? found : [ok(`The sweep ran ${ago(sweptAt)}, and no output is late.`)];
}
