import { can } from '../../domain/access.js';
import { type SourceUse, sourceUseSchema } from '../../domain/employee/config.js';
import { editPack } from '../../domain/employee/edit-pack.js';
import type { Pack } from '../../domain/employee/pack.js';
import { Fault } from '../../domain/errors.js';
import { EXPORTS_CONNECTION } from '../../store/connections.js';
import { type Employee, getEmployee, refuseIfLeft, requireAnalyst } from '../../store/employees.js';
import type { Scope } from '../../store/scope.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import type { Granted } from '../frame/route.js';

const ATTEMPTS = 5;

/** Whoever manages sources does so over the whole organization, so only a managed employee can be out of reach. */
export function mayConfigure({ caller, chart, organization }: Granted, { managed }: Employee): boolean {
  return can(caller.grants, 'employee.configure', { path: chart.get(organization.id)?.path ?? [], managed });
}

export function sourceUseOf({ config }: Employee, connection: string): SourceUse | undefined {
  return config.employee.sources.find((use) => use.connection === connection);
}

/** Sets how an employee reads one connection, or with null that it does not, as a new version of its files. */
export async function setSourceUse(
  scope: Scope,
  employeeId: string,
  connection: string,
  use: SourceUse | null,
): Promise<Employee> {
  for (let attempt = 1; ; attempt++) {
    const employee = await getEmployee(scope, employeeId);
    const { slug, version, config } = employee;
    refuseIfLeft(employee);
    requireAnalyst(employee);
    const present = config.employee.sources;
    const sources = (sourceUseOf(employee, connection) || !use ? present : [...present, use]).flatMap((each) =>
      each.connection === connection ? (use ?? []) : each,
    );
    if (sources.length === 0) sources.push(sourceUseSchema.parse({ connection: EXPORTS_CONNECTION }));
    try {
      const pack = editPack(version.files as Pack, { sources });
      return await applyPack(scope, { slug, pack, origin: 'custom', basedOn: version.number });
    } catch (error) {
      // The edit is of one entry, so it applies as well to a version that was saved meanwhile.
      if (!(error instanceof Fault) || error.kind !== 'conflict' || attempt === ATTEMPTS) throw error;
    }
  }
}
