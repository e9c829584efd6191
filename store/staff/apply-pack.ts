import { isDeepStrictEqual } from 'node:util';
import { type Pack, validatePack } from '../../domain/employee/pack.js';
import { checkSchedule } from '../../domain/employee/schedule.js';
import { Fault } from '../../domain/errors.js';
import { type Change, inChange } from '../audit/change.js';
import { seatInTeam } from '../chart/named-team.js';
import { type Employee, getEmployee, listEmployees, refuseIfLeft } from '../employees.js';
import type { EmployeeVersion } from '../generated/client.js';
import { getOrganization, lockOrganization } from '../organizations.js';
import { requireAllowance } from '../plans/entitlements.js';
import type { Actor, Scope } from '../scope.js';
import { validateAgainstLibrary } from '../skills/in-force.js';

export type Origin = 'builtin' | 'custom';

export interface Application {
  slug: string;
  pack: Pack;
  origin: Origin;
  /** The version that the person was editing. Another one in force is a conflict. */
  basedOn?: number;
}

/** The next version of an employee, or the first of one who is new to a seat. Call with the organization locked. */
export async function addVersion(
  open: Change,
  actor: Actor,
  { slug, pack, origin }: Application,
  after: EmployeeVersion | { seatId: string },
): Promise<Employee> {
  const { db, organizationId, audit } = open;
  const previous = 'seatId' in after ? undefined : after;
  const { name, schedule } = (await validateAgainstLibrary(open, pack, previous?.files as Pack | undefined)).employee;
  checkSchedule(schedule, (await getOrganization(open)).settings.timeZone, new Date());
  if (!previous) await requireAllowance(open, { aiSeats: 1 });
  const { id } =
    'seatId' in after
      ? await db.employee.create({ data: { organizationId, slug, name, seatId: after.seatId } })
      : await db.employee.update({ where: { id: after.employeeId }, data: { name } });
  const number = (previous?.number ?? 0) + 1;
  const author = actor.type === 'user' ? actor.userId : actor.type;
  await db.employeeVersion.create({ data: { organizationId, employeeId: id, number, files: pack, origin, author } });

  const employee = await getEmployee(open, id);
  const changed = Object.keys(pack).filter((file) => pack[file] !== (previous?.files as Pack | undefined)?.[file]);
  audit({
    action: previous ? 'employee.version_added' : 'employee.hired',
    target: { type: 'employee', id, name },
    teamId: employee.teamId,
    before: previous && { version: previous.number },
    after: { version: number, changed },
  });
  return employee;
}

/**
 * Hires the employee into the team that its folder names, or adds a version if its files have changed. A built-in
 * folder never replaces what a person has made of it.
 */
export async function applyPack(scope: Scope, application: Application): Promise<Employee> {
  const { slug, pack, origin, basedOn } = application;
  const { organizationId, actor } = scope;
  if (actor.type === 'employee' || (actor.type === 'system' && origin === 'custom'))
    throw new Fault('forbidden', "Only a person may change an employee's persona or configuration.");
  const stands = (employee: Employee): boolean =>
    isDeepStrictEqual(employee.version.files, pack) || (origin === 'builtin' && employee.version.origin === 'custom');
  const [known] = await listEmployees(scope, { slug, leftAt: null });
  if (known && stands(known)) return known;

  const { team } = validatePack(pack).employee;
  return inChange(scope, async (open) => {
    await lockOrganization(open.db, organizationId);
    const [current] = await listEmployees(open, { slug });
    if (current) refuseIfLeft(current);
    if (current && stands(current)) return current;
    if (basedOn !== undefined && basedOn !== current?.version.number)
      throw new Fault(
        'conflict',
        `Somebody has saved version ${current?.version.number} since. Reload, and make your change again.`,
      );
    return addVersion(open, actor, application, current?.version ?? { seatId: await seatInTeam(open, team, slug) });
  });
}
