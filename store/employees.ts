import { LRUCache } from 'lru-cache';
import { analyzes, type EmployeeConfig } from '../domain/employee/config.js';
import { monogramOf } from '../domain/employee/monogram.js';
import { type Pack, readPack } from '../domain/employee/pack.js';
import { Fault } from '../domain/errors.js';
import { change } from './audit/change.js';
import { hashOf } from './blobs.js';
import type { Database } from './database.js';
import type { EmployeeVersion, Prisma } from './generated/client.js';
import type { Reader, Scope } from './scope.js';

export interface Employee {
  id: string;
  slug: string;
  /** The name of the folder that it was hired from, for as long as it has its seat. */
  role: string;
  name: string;
  monogram: string;
  /** By its own mark, or by its organization's. */
  managed: boolean;
  teamId: string;
  seatId: string;
  /** Set as well for one that has left. */
  pausedAt: Date | null;
  leftAt: Date | null;
  version: EmployeeVersion;
  config: EmployeeConfig;
}

/**
 * A version never changes, so any process may remember what it parses to: by its id, and by its files, which all who
 * are hired from one folder share.
 */
const configs = new LRUCache<string, EmployeeConfig>({ max: 500 });

export async function configOf({ db, organizationId }: Reader, versionId: string): Promise<EmployeeConfig> {
  const known = configs.get(versionId);
  if (known) return known;
  const { files } = await db.employeeVersion.findUniqueOrThrow({ where: { id: versionId, organizationId } });
  const hash = hashOf(JSON.stringify(files));
  const config = configs.get(hash) ?? readPack(files as Pack);
  configs.set(hash, config).set(versionId, config);
  return config;
}

/** By default those who work here now, paused or not. Any other filter finds those who have left as well. */
export async function listEmployees(
  reader: Reader,
  where: Prisma.EmployeeWhereInput = { leftAt: null },
): Promise<Employee[]> {
  const rows = await reader.db.employee.findMany({
    where: { ...where, organizationId: reader.organizationId },
    include: { seat: true, organization: { select: { managed: true } } },
    orderBy: { id: 'asc' },
  });
  const employees: Employee[] = [];
  for (const { id, slug, name, managed, organization, seat, seatId, pausedAt, leftAt } of rows) {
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
      managed: managed || organization.managed,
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
