import { type DayOfWeek, ScheduleAlreadyRunning } from '@temporalio/client';
import { analyzes } from '../../domain/employee/config.js';
import { scheduleIdOf } from '../../domain/work.js';
import { ignoreNoSchedule, putSchedule, type Schedule } from '../../integrations/temporal-schedules.js';
import { listConnections } from '../../store/connections.js';
import { type Employee, listEverHired } from '../../store/employees.js';
import { getOrganization, type Organization } from '../../store/organizations.js';
import { markScheduled } from '../../store/runs/owed-output.js';
import type { Reader } from '../../store/scope.js';
import { searchableBy } from '../../workflows/search.js';
import { WORKFLOW_SUMMARIES } from '../../workflows/summaries.js';
import type { Workflows } from './analyses.js';

/** A run may start this late, and is given up before the next day's is due, which it would otherwise hold back. */
const RUN_WINDOW = '11 hours';

const PAUSE_NOTE = 'The employee is paused';

export { scheduleIdOf };

function scheduleOf({ id, config }: Employee, organization: Organization, taskQueue: string): Schedule {
  const { time, days } = config.employee.schedule;
  const [hour, minute] = time.split(':').map(Number);
  return {
    spec: {
      calendars: [{ hour, minute, dayOfWeek: days.map((day) => day.toUpperCase() as DayOfWeek) }],
      timezone: organization.settings.timeZone,
    },
    policies: { overlap: 'SKIP', catchupWindow: RUN_WINDOW },
    action: {
      type: 'startWorkflow',
      workflowType: 'dailyAnalysis',
      workflowId: scheduleIdOf(id),
      args: [{ organizationId: organization.id, employeeId: id }],
      taskQueue,
      workflowExecutionTimeout: RUN_WINDOW,
      staticSummary: WORKFLOW_SUMMARIES.dailyAnalysis,
      typedSearchAttributes: searchableBy({ organizationId: organization.id, employeeId: id }),
    },
  };
}

/** It has a scorecard and something to read, and is not paused. */
export function isScheduled({ config, pausedAt }: Employee, connections: { name: string }[]): boolean {
  const reads = config.employee.sources.some(({ connection }) => connections.some(({ name }) => name === connection));
  return analyzes(config) && reads && !pausedAt;
}

/** The Schedule of one that has left goes for good. */
async function stopSchedule({ temporal }: Workflows, { id, leftAt }: Employee): Promise<void> {
  const handle = temporal.schedule.getHandle(scheduleIdOf(id));
  await (leftAt ? handle.delete() : handle.pause(PAUSE_NOTE)).catch(ignoreNoSchedule);
}

/** Makes Temporal's Schedules say what PostgreSQL says, for each employee that has something to read. */
export async function syncSchedules(workflows: Workflows, reader: Reader): Promise<void> {
  const { temporal, taskQueue } = workflows;
  const [organization, employees, connections] = await Promise.all([
    getOrganization(reader),
    listEverHired(reader),
    listConnections(reader),
  ]);
  for (const employee of employees) {
    if (employee.pausedAt && analyzes(employee.config)) await stopSchedule(workflows, employee);
    if (!isScheduled(employee, connections)) continue;
    const { time, days } = employee.config.employee.schedule;
    const note = `${time} ${organization.settings.timeZone} on ${days.join(', ')}`;
    const schedule = scheduleOf(employee, organization, taskQueue);
    const changed = await putSchedule(temporal, scheduleIdOf(employee.id), schedule, note);
    await markScheduled(reader, employee.id, changed);
  }
}

export function sweepScheduleId(taskQueue: string): string {
  return `sweep/${taskQueue}`;
}

/** One sweep for the deployment, every two minutes and once now, to make up for the time that Cadre was down. */
export async function startSweeping({ temporal, taskQueue }: Workflows): Promise<void> {
  const scheduleId = sweepScheduleId(taskQueue);
  try {
    await temporal.schedule.create({
      scheduleId,
      spec: { intervals: [{ every: '2 minutes' }] },
      policies: { overlap: 'SKIP', catchupWindow: '2 minutes' },
      action: {
        type: 'startWorkflow',
        workflowType: 'sweep',
        staticSummary: WORKFLOW_SUMMARIES.sweep,
        workflowId: scheduleId,
        taskQueue,
        workflowExecutionTimeout: '10 minutes',
      },
    });
  } catch (error) {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
  }
  // Not by `triggerImmediately`, whose sweep the Schedule does not track. A trigger in the same second would not wait
  // for that one, and would be dropped for having its workflow id.
  await temporal.schedule.getHandle(scheduleId).trigger('BUFFER_ONE');
}
