import type { IsoDate } from '../../domain/calendar.js';
import { millisecondsOf } from '../../domain/duration.js';
import { analyzes } from '../../domain/employee/config.js';
import { dueRuns } from '../../domain/employee/schedule.js';
import type { Database } from '../database.js';
import { type Employee, listEmployees } from '../employees.js';
import { getOrganization, listOrganizations } from '../organizations.js';
import type { Reader } from '../scope.js';

export interface OwedRun {
  date: IsoDate;
  at: Date;
  /** Its deadline has passed. */
  late: boolean;
}

/** The scheduled days since the employee's last output, the oldest first. A quiet day is output too. */
export async function listOwedRuns(reader: Reader, { id: employeeId, config }: Employee): Promise<OwedRun[]> {
  const { db } = reader;
  const { scheduledSince, pausedAt } = await db.employee.findUniqueOrThrow({ where: { id: employeeId } });
  if (!scheduledSince || pausedAt || !analyzes(config)) return [];
  const now = new Date();
  const due = dueRuns(config.employee.schedule, (await getOrganization(reader)).settings.timeZone, scheduledSince, now);
  const last = await db.run.findFirst({
    where: {
      employeeId,
      kind: 'analysis',
      trigger: { not: 'backfill' },
      date: { lte: due.at(-1)?.date },
      revisions: { some: { status: { in: ['completed', 'unchanged'] } } },
    },
    orderBy: { date: 'desc' },
  });
  const deadlineMs = millisecondsOf(config.autonomy.outputDeadline);
  return due
    .filter(({ date }) => date > (last?.date ?? ''))
    .map(({ date, at }) => ({ date, at, late: at.getTime() + deadlineMs <= now.getTime() }));
}

/** Those of any organization whose scheduled output is past its deadline. */
export async function listLateEmployees(db: Database): Promise<Employee[]> {
  const found: Employee[] = [];
  for (const { id: organizationId } of await listOrganizations(db)) {
    const reader = { db, organizationId };
    for (const employee of await listEmployees(reader))
      if ((await listOwedRuns(reader, employee)).some(({ late }) => late)) found.push(employee);
  }
  return found;
}

/** `changed` says that the days or the time are new, so that nothing is owed by the old ones. */
export async function markScheduled({ db, organizationId }: Reader, id: string, changed: boolean): Promise<void> {
  await db.employee.updateMany({
    where: { id, organizationId, ...(!changed && { scheduledSince: null }) },
    data: { scheduledSince: new Date() },
  });
}
