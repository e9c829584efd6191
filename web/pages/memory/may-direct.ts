import { can, type Session } from '../../shell/session.js';
import type { Directive } from './memory-words.js';

/** Without a kind: whether the person may decide on the employee's insights and review its runs. */
export function mayDirect(session: Session, employeeId: string, kind?: Directive['kind']): boolean {
  const { teamId, managed } = session.employees.find(({ id }) => id === employeeId) ?? {};
  const reconfigures = managed && (kind === 'override' || kind === 'target');
  return can(session, reconfigures ? 'managed_employee.configure' : 'memory.govern', teamId);
}
