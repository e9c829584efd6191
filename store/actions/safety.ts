import { millisecondsOf } from '../../domain/duration.js';
import { Fault } from '../../domain/errors.js';
import { counted } from '../../domain/report/words.js';
import { inChange } from '../audit/change.js';
import type { Employee } from '../employees.js';
import type { Reader, Scope } from '../scope.js';
import { PAUSED } from '../staff/pause.js';
import { raiseAlert, resolveAlerts } from './alerts.js';
import { aboutEmployee } from './autonomy.js';

export const HALTED =
  'The kill switch is on, so nothing runs. An owner can turn it off in the portal, or with cadre resume.';

export async function haltedSince({ db, organizationId }: Reader): Promise<Date | null> {
  return (await db.organization.findUniqueOrThrow({ where: { id: organizationId }, select: { haltedAt: true } }))
    .haltedAt;
}

export async function refuseIfHalted(reader: Reader): Promise<void> {
  if (await haltedSince(reader)) throw new Fault('conflict', HALTED);
}

export function setHalted(scope: Scope, halted: boolean): Promise<void> {
  return inChange(scope, async ({ db, organizationId: id, audit }) => {
    const [changed] = await db.organization.updateManyAndReturn({
      where: { id, haltedAt: halted ? null : { not: null } },
      data: { haltedAt: halted ? new Date() : null },
    });
    if (changed)
      audit({
        action: halted ? 'organization.halted' : 'organization.resumed',
        target: { type: 'organization', id, name: changed.name },
        before: { halted: !halted },
        after: { halted },
      });
  });
}

/** A provider's outage is not the employee's error, so dead letters do not count. */
export async function countErrors({ db }: Reader, { id: employeeId, config }: Employee): Promise<number> {
  const { budgetSince } = await db.employee.findUniqueOrThrow({ where: { id: employeeId } });
  const since = {
    gte: new Date(Math.max(budgetSince.getTime(), Date.now() - millisecondsOf(config.autonomy.errorBudget.within))),
  };
  const rejected = await db.action.count({ where: { employeeId, status: 'rejected', decidedAt: since } });
  const runs = await db.runRevision.count({
    where: {
      createdAt: since,
      OR: [
        { status: 'blocked', run: { employeeId, kind: 'analysis' } },
        {
          status: 'failed',
          run: { employeeId, trigger: 'schedule' },
          NOT: { problems: { hasSome: [HALTED, PAUSED] } },
        },
      ],
    },
  });
  return rejected + runs;
}

/** Degrades an employee that has spent its error budget. One that is held in any case has nothing to lose. */
export async function enforceErrorBudget(scope: Scope, employee: Employee): Promise<void> {
  const errors = await countErrors(scope, employee);
  if (errors < employee.config.autonomy.errorBudget.errors) return;
  await inChange(scope, async (change) => {
    const { id, name, teamId } = employee;
    const degradedAt = new Date();
    const { count } = await change.db.employee.updateMany({
      where: { id, degradedAt: null, seat: { dial: { in: ['gated', 'autonomous'] } } },
      data: { degradedAt },
    });
    if (count === 0) return;
    change.audit({
      action: 'autonomy.degraded',
      ...aboutEmployee(employee),
      before: { degraded: false },
      after: { degraded: true, errors },
    });
    const message = `It has had ${counted(errors, 'error')}: rejected actions, blocked briefs or failed runs. All that it does now waits for approval, until a person restores it on its page.`;
    await raiseAlert(change, {
      kind: 'degraded',
      key: `${id}/${degradedAt.getTime()}`,
      teamId,
      employeeId: id,
      title: `${name} has spent its error budget`,
      message,
      tell: 'operations',
    });
  });
}

/** Ends degraded mode, with a fresh budget. */
export function restore(scope: Scope, employee: Employee): Promise<void> {
  return inChange(scope, async (change) => {
    const { count } = await change.db.employee.updateMany({
      where: { id: employee.id, degradedAt: { not: null } },
      data: { degradedAt: null, budgetSince: new Date() },
    });
    if (count === 0) return;
    change.audit({
      action: 'autonomy.restored',
      ...aboutEmployee(employee),
      before: { degraded: true },
      after: { degraded: false },
    });
    await resolveAlerts(change, { kind: 'degraded', employeeId: employee.id });
  });
}
