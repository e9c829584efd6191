import { localDate } from '../../domain/calendar.js';
import { titleOf } from '../../domain/staff/roles.js';
import { resolveAlerts } from '../actions/alerts.js';
import { aboutEmployee } from '../actions/autonomy.js';
import { closeBreaches, listBreaches } from '../actions/breaches.js';
import { lockProposals } from '../actions/propose.js';
import { voidActions } from '../actions/states.js';
import { changeBoard } from '../board/lock.js';
import { changeChart } from '../chart/lock.js';
import { seatPerson } from '../chart/occupant.js';
import { getEmployee, refuseIfLeft } from '../employees.js';
import { getOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';

/** What it has proposed still waits for a decision. Afterwards, sync the schedules and dispatch what is due. */
export function setPaused(scope: Scope, id: string, paused: boolean): Promise<void> {
  return changeBoard(scope, async (change) => {
    const { db, audit } = change;
    const employee = await getEmployee(change, id);
    refuseIfLeft(employee);
    if ((employee.pausedAt !== null) === paused) return;

    const now = new Date();
    await db.employee.update({ where: { id }, data: { pausedAt: paused ? now : null } });
    // No output is owed for the days of a pause.
    await db.employee.updateMany({ where: { id, scheduledSince: { not: null } }, data: { scheduledSince: now } });
    await resolveAlerts(change, { employeeId: id, kind: 'missing_output' });
    audit({ action: paused ? 'employee.paused' : 'employee.resumed', ...aboutEmployee(employee) });
  });
}

/** The seat keeps its id and its tasks, and goes to `successorId` or stays open. The employee keeps its history. */
export function letGo(scope: Scope, id: string, successorId: string | null): Promise<void> {
  return changeChart(scope, async (change) => {
    const { db, audit } = change;
    await lockProposals(change);
    const employee = await getEmployee(change, id);
    refuseIfLeft(employee);
    const { seatId, role, pausedAt } = employee;

    const now = new Date();
    await db.employee.update({ where: { id }, data: { leftAt: now, pausedAt: pausedAt ?? now } });
    audit({ action: 'employee.left', ...aboutEmployee(employee) });
    // Whoever comes next earns its own dial, and is given its own models, documents, code and tools.
    const { title } = await db.seat.findUniqueOrThrow({ where: { id: seatId } });
    const seat = await db.seat.update({
      where: { id: seatId },
      data: {
        role: title ?? titleOf(role),
        title: null,
        dial: 'shadow',
        models: { deleteMany: {} },
        documents: { deleteMany: {} },
        repositories: { deleteMany: {} },
        tools: { deleteMany: {} },
      },
    });
    await seatPerson(change, seat, successorId);

    await voidActions(change, { employeeId: id }, 'The employee has left its seat.');
    // Only its own next run would have closed these.
    const today = localDate(now, (await getOrganization(change)).settings.timeZone);
    await closeBreaches(change, await listBreaches(change, { employeeId: id }), today);
    await resolveAlerts(change, { employeeId: id });
    await db.slackChannel.updateMany({ where: { employeeId: id }, data: { employeeId: null } });
  });
}
