import { addDays, localDate } from '../../domain/calendar.js';
import { Fault } from '../../domain/errors.js';
import { type Both, LIMITS, REPLAY_TIMEOUT_MS, type Side } from '../../domain/replay/replay.js';
import { SCORED } from '../../domain/results.js';
import { refuseIfHalted } from '../actions/safety.js';
import { inChange } from '../audit/change.js';
import { SITUATION_ENTRY } from '../conversations/entries.js';
import { type Employee, refuseIfLeft } from '../employees.js';
import { getOrganization, lockOrganization } from '../organizations.js';
import { findLatestId, getRevision } from '../runs/revisions.js';
import type { Reader, Scope } from '../scope.js';
import { refuseIfPaused } from '../staff/pause.js';

/** Each day's last revision that got as far as its ratings, the oldest day first. */
async function pastDays(reader: Reader, employeeId: string): Promise<string[]> {
  const { db, organizationId } = reader;
  const latestId = await findLatestId(reader, employeeId, [...SCORED]);
  if (!latestId) return [];
  const since = addDays((await getRevision(reader, latestId)).run.date, -LIMITS.days);
  const rows = await db.runRevision.findMany({
    where: {
      status: { in: [...SCORED] },
      recordsRemovedAt: null,
      run: { organizationId, employeeId, kind: 'analysis', date: { gt: since } },
    },
    orderBy: [{ run: { date: 'asc' } }, { id: 'asc' }],
    select: { id: true, run: { select: { date: true } } },
  });
  return [...new Map(rows.map(({ id, run }) => [run.date, id])).values()];
}

/** Its latest runs in which a model worked on a task of its team that still exists, the oldest first. */
async function pastTasks(reader: Reader, { id: employeeId, teamId }: Employee): Promise<string[]> {
  const { db, organizationId } = reader;
  const since = addDays(localDate(new Date(), (await getOrganization(reader)).settings.timeZone), -LIMITS.days);
  const rows = await db.runRevision.findMany({
    where: {
      finishedAt: { not: null },
      status: { not: 'cancelled' },
      entries: { some: { step: SITUATION_ENTRY } },
      run: { organizationId, employeeId, date: { gt: since }, taskRun: { task: { teamId, deletedAt: null } } },
    },
    orderBy: { id: 'desc' },
    take: LIMITS.tasks,
    select: { id: true },
  });
  return rows.map(({ id }) => id).reverse();
}

/** Pins both sides and the work to repeat. A request for what is under way already gets that replay. */
export async function openReplay(
  scope: Scope,
  employee: Employee,
  both: Both<Side>,
  withModel: boolean,
): Promise<string> {
  const { id: employeeId, name, teamId } = employee;
  refuseIfLeft(employee);
  await refuseIfHalted(scope);
  if (withModel) await refuseIfPaused(scope, employeeId);
  const revisionIds = [...(await pastDays(scope, employeeId)), ...(await pastTasks(scope, employee))];
  const sides = JSON.stringify(both);

  return inChange(scope, async ({ db, organizationId, audit }) => {
    await lockOrganization(db, organizationId);
    const open = { organizationId, finishedAt: null, createdAt: { gt: new Date(Date.now() - REPLAY_TIMEOUT_MS) } };
    const same = await db.replay.findFirst({ where: { ...open, employeeId, sides, withModel }, select: { id: true } });
    if (same) return same.id;
    if ((await db.replay.count({ where: { ...open, employeeId } })) >= LIMITS.open)
      throw new Fault('too_many', `${name} has ${LIMITS.open} replays under way. Try again when one has ended.`);

    const old = await db.replay.findMany({
      where: { organizationId, employeeId },
      orderBy: { id: 'desc' },
      skip: LIMITS.kept - 1,
      select: { id: true },
    });
    await db.replay.deleteMany({ where: { id: { in: old.map(({ id }) => id) }, NOT: open } });
    const data = revisionIds.map((revisionId, position) => ({ organizationId, revisionId, position }));
    const { id } = await db.replay.create({
      data: { organizationId, employeeId, sides, withModel, items: { createMany: { data } } },
      select: { id: true },
    });
    audit({
      action: 'replay.requested',
      target: { type: 'employee', id: employeeId, name },
      teamId,
      after: { runs: data.length, withModel },
    });
    return id;
  });
}
