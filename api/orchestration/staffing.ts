import { Fault } from '../../domain/errors.js';
import { builtinEmployees, DEFAULT_EMPLOYEE, readBuiltinEmployee } from '../../integrations/employee-folders.js';
import type { Settings } from '../../settings.js';
import { type Employee, listEmployees } from '../../store/employees.js';
import { isPlanRefusal } from '../../store/plans/entitlements.js';
import type { Reader, Scope } from '../../store/scope.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { type Hire, hire } from '../../store/staff/hire.js';
import { settleSchedules } from './catch-up.js';
import { dispatchDue } from './dispatch.js';

/** Brings an employee that was hired from a built-in folder up to this release, unless a person has edited it. */
export async function followFolder(scope: Scope, employee: Employee): Promise<Employee> {
  const pack = await readBuiltinEmployee(employee.role);
  return pack ? applyPack(scope, { slug: employee.slug, pack, origin: 'builtin' }) : employee;
}

/** Who goes by that name now, or else has that role. A built-in one is hired, but never again once it was let go. */
async function findOrHire(scope: Scope, slug: string): Promise<Employee | undefined> {
  const employees = await listEmployees(scope);
  const hired = employees.find((each) => each.slug === slug) ?? employees.find(({ role }) => role === slug);
  if (hired) return followFolder(scope, hired);
  const pack = await readBuiltinEmployee(slug);
  if (!pack || (await listEmployees(scope, { slug })).length > 0) return undefined;
  return applyPack(scope, { slug, pack, origin: 'builtin' });
}

/** The organization's employee of that name. A built-in one is hired, or brought up to this release, on the way. */
export async function ensureEmployee(scope: Scope, slug: string): Promise<Employee> {
  const found = await findOrHire(scope, slug);
  if (found) return found;
  const [former] = await listEmployees(scope, { slug });
  if (former) throw new Fault('conflict', `${former.name} has left its seat. Hire another on the portal's Chart page.`);
  const known = new Set([...(await builtinEmployees()), ...(await listEmployees(scope)).map((each) => each.slug)]);
  throw new Fault(
    'invalid',
    `There is no employee "${slug}". Use one of ${[...known].join(', ')}, or the path of an employee's folder.`,
  );
}

/** Who reads a new source. Undefined where the organization has let its analyst go, or its plan has no room. */
export function ensureAnalyst(scope: Scope): Promise<Employee | undefined> {
  return findOrHire(scope, DEFAULT_EMPLOYEE).catch((error) =>
    isPlanRefusal(error) ? undefined : Promise.reject(error),
  );
}

/** Hires from one of the folders that ship with Cadre, however often that role has been hired before. */
export async function hireBuiltin(scope: Scope, settings: Settings, terms: Omit<Hire, 'pack'>): Promise<Employee> {
  const pack = await readBuiltinEmployee(terms.role);
  if (pack) return hire(scope, settings, { ...terms, pack });
  throw new Fault('invalid', `There is no role "${terms.role}". Use one of ${(await builtinEmployees()).join(', ')}.`);
}

/**
 * Tells Temporal of a hire, a pause or a departure. The change stands if Temporal is down: a Schedule that fires for a
 * paused employee opens no run, and the sweep runs what a working one owes.
 */
export async function settleStaff(services: Parameters<typeof dispatchDue>[0], reader: Reader): Promise<void> {
  await settleSchedules(services, reader);
  await dispatchDue(services, reader);
}
