import { isDeepStrictEqual } from 'node:util';
import type { EmployeeConfig } from '../domain/employee/config.js';
import { type Pack, readPack, validatePack } from '../domain/employee/pack.js';
import { checkSchedule } from '../domain/employee/schedule.js';
import { Fault } from '../domain/errors.js';
import { change } from './audit/change.js';
import type { Database, Transaction } from './database.js';
import type { EmployeeVersion, Prisma } from './generated/client.js';
import { getOrganization, lockOrganization } from './organizations.js';
import type { Reader, Scope } from './scope.js';

export type Origin = 'builtin' | 'custom';

export interface Employee {
  id: string;
  slug: string;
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
    const monogram = name.slice(0, 2);
    employees.push({
      id,
      slug,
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

async function seatIn(
  tx: Transaction,
  organizationId: string,
  teamName: string,
  role: string,
): Promise<{ id: string; teamId: string }> {
  let team = await tx.team.findFirst({ where: { organizationId, name: teamName } });
  if (!team) {
    const division = await tx.division.upsert({
      where: { organizationId_name: { organizationId, name: 'Operations' } },
      create: { organizationId, name: 'Operations' },
      update: {},
    });
    const offering = await tx.offering.upsert({
      where: { divisionId_name: { divisionId: division.id, name: 'Client services' } },
      create: { organizationId, divisionId: division.id, kind: 'service', name: 'Client services' },
      update: {},
    });
    team = await tx.team.create({ data: { organizationId, offeringId: offering.id, name: teamName } });
  }
  return tx.seat.create({ data: { organizationId, teamId: team.id, role, state: 'ai' } });
}

export interface Application {
  slug: string;
  pack: Pack;
  origin: Origin;
  /** The version that the person was editing. Another one in force is a conflict. */
  basedOn?: number;
}

/**
 * Hires the employee, or adds a version if its files have changed. A built-in folder never replaces what a person
 * has made of it.
 */
export async function applyPack(scope: Scope, { slug, pack, origin, basedOn }: Application): Promise<Employee> {
  const { organizationId, actor } = scope;
  if (actor.type === 'employee' || (actor.type === 'system' && origin === 'custom'))
    throw new Fault('forbidden', "Only a person may change an employee's persona or configuration.");
  const stands = (employee: Employee): boolean =>
    isDeepStrictEqual(employee.version.files, pack) || (origin === 'builtin' && employee.version.origin === 'custom');
  const [known] = await listEmployees(scope, { slug });
  if (known && stands(known)) return known;

  const { employee: profile } = validatePack(pack);
  return change(scope, async (tx, audit) => {
    await lockOrganization(tx, organizationId);
    const reader = { db: tx, organizationId };
    const [current] = await listEmployees(reader, { slug });
    const previous = current?.version;
    if (current && stands(current)) return current;
    if (basedOn !== undefined && basedOn !== previous?.number)
      throw new Fault(
        'conflict',
        `Somebody has saved version ${previous?.number} since. Reload, and make your change again.`,
      );
    checkSchedule(profile.schedule, (await getOrganization(reader)).settings.timeZone, new Date());

    const { name } = profile;
    const { id } = previous
      ? await tx.employee.update({ where: { id: previous.employeeId }, data: { name } })
      : await tx.employee.create({
          data: { organizationId, slug, name, seatId: (await seatIn(tx, organizationId, profile.team, slug)).id },
        });
    const number = (previous?.number ?? 0) + 1;
    const author = actor.type === 'user' ? actor.userId : actor.type;
    await tx.employeeVersion.create({ data: { organizationId, employeeId: id, number, files: pack, origin, author } });

    const employee = await getEmployee(reader, id);
    const changed = Object.keys(pack).filter((file) => pack[file] !== (previous?.files as Pack | undefined)?.[file]);
    audit({
      action: previous ? 'employee.version_added' : 'employee.hired',
      target: { type: 'employee', id, name },
      teamId: employee.teamId,
      before: previous && { version: previous.number },
      after: { version: number, changed },
    });
    return employee;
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
