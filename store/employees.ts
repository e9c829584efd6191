import { isDeepStrictEqual } from 'node:util';
import { analyzes, type EmployeeConfig } from '../domain/employee/config.js';
import { monogramOf } from '../domain/employee/monogram.js';
import { type Pack, readPack, validatePack } from '../domain/employee/pack.js';
import { checkSchedule } from '../domain/employee/schedule.js';
import { Fault } from '../domain/errors.js';
import { type Change, change, inChange } from './audit/change.js';
import { seatInTeam } from './chart/named-team.js';
import type { Database } from './database.js';
import type { EmployeeVersion, Prisma } from './generated/client.js';
import { getOrganization, lockOrganization } from './organizations.js';
import { requireAllowance } from './plans/entitlements.js';
import type { Actor, Reader, Scope } from './scope.js';
import { validateAgainstLibrary } from './skills/in-force.js';

export type Origin = 'builtin' | 'custom';

export interface Employee {
  id: string;
  slug: string;
  /** The name of the folder that it was hired from, for as long as it has its seat. */
  role: string;
  name: string;
  monogram: string;
  managed: boolean;
  teamId: string;
  seatId: string;
  /** Set as well for one that has left. */
  pausedAt: Date | null;
  leftAt: Date | null;
  version: EmployeeVersion;
  config: EmployeeConfig;
}

const MOST_CACHED_VERSIONS = 100;

/** A version never changes, so any process may remember what it parses to. */
const configs = new Map<string, EmployeeConfig>();

export async function configOf({ db, organizationId }: Reader, versionId: string): Promise<EmployeeConfig> {
  const known = configs.get(versionId);
  if (known) return known;
  const { files } = await db.employeeVersion.findUniqueOrThrow({ where: { id: versionId, organizationId } });
  const config = readPack(files as Pack);
  if (configs.size >= MOST_CACHED_VERSIONS) configs.clear();
  configs.set(versionId, config);
  return config;
}

/** By default those who work here now, paused or not. Any other filter finds those who have left as well. */
export async function listEmployees(
  reader: Reader,
  where: Prisma.EmployeeWhereInput = { leftAt: null },
): Promise<Employee[]> {
  const rows = await reader.db.employee.findMany({
    where: { ...where, organizationId: reader.organizationId },
    include: { seat: true },
    orderBy: { id: 'asc' },
  });
  const employees: Employee[] = [];
  for (const { id, slug, name, managed, seat, seatId, pausedAt, leftAt } of rows) {
    const version = await reader.db.employeeVersion.findFirstOrThrow({
      where: { employeeId: id },
      orderBy: { number: 'desc' },
    });
    const config = await configOf(reader, version.id);
    const monogram = config.employee.monogram ?? monogramOf(name);
    employees.push({
      id,
      slug,
      role: seat.role,
      name,
      monogram,
      managed,
      teamId: seat.teamId,
      seatId,
      pausedAt,
      leftAt,
      version,
      config,
    });
  }
  return employees;
}

/** For what looks back, such as spend and memory. */
export function listEverHired(reader: Reader): Promise<Employee[]> {
  return listEmployees(reader, {});
}

export async function getEmployee(reader: Reader, id: string): Promise<Employee> {
  const [employee] = await listEmployees(reader, { id });
  if (!employee) throw new Fault('not_found', 'There is no such employee.');
  return employee;
}

export function requireAnalyst({ name, config }: Employee): void {
  if (!analyzes(config))
    throw new Fault(
      'invalid',
      `${name} has no scorecard, so it reads no sources and runs no analysis. Give it a task on its team's board.`,
    );
}

/** Its seat is somebody else's now, and its record is closed. */
export function refuseIfLeft({ name, leftAt }: Employee): void {
  if (leftAt) throw new Fault('conflict', `${name} has left its seat, so nothing about it can be changed.`);
}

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

/** False in an empty home. */
export async function anybodyHired(db: Database): Promise<boolean> {
  return (await db.employee.count()) > 0;
}

/** Where an employee sits, which decides who may see or configure it. */
export async function placeOfEmployee(
  { db, organizationId }: Reader,
  where:
    | { id: string }
    | { runs: { some: Prisma.RunWhereInput } }
    | { directives: { some: { id: string } } }
    | { insights: { some: { id: string } } },
): Promise<{ teamId: string; managed: boolean } | null> {
  const found = await db.employee.findFirst({
    where: { ...where, organizationId },
    select: { managed: true, seat: { select: { teamId: true } } },
  });
  return found && { teamId: found.seat.teamId, managed: found.managed };
}

export function setManaged(
  scope: Scope,
  { id, name, teamId, managed: was }: Employee,
  managed: boolean,
): Promise<void> {
  return change(scope, async (tx, audit) => {
    await tx.employee.update({ where: { id, organizationId: scope.organizationId }, data: { managed } });
    audit({
      action: 'employee.updated',
      target: { type: 'employee', id, name },
      teamId,
      before: { managed: was },
      after: { managed },
    });
  });
}
