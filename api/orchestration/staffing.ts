import { Fault } from '../../domain/errors.js';
import { builtinEmployees, readBuiltinEmployee } from '../../integrations/employee-folders.js';
import { applyPack, type Employee, listEmployees } from '../../store/employees.js';
import type { Scope } from '../../store/scope.js';

/** The organization's employee of that name. A built-in one is hired, or brought up to this release, on the way. */
export async function ensureEmployee(scope: Scope, slug: string): Promise<Employee> {
  const pack = await readBuiltinEmployee(slug);
  if (pack) return applyPack(scope, { slug, pack, origin: 'builtin' });

  const employees = await listEmployees(scope);
  const hired = employees.find((employee) => employee.slug === slug);
  if (hired) return hired;
  const known = new Set([...(await builtinEmployees()), ...employees.map((employee) => employee.slug)]);
  throw new Fault(
    'invalid',
    `There is no employee "${slug}". Use one of ${[...known].join(', ')}, or the path of an employee's folder.`,
  );
}
