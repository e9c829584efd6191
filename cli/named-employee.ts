import { Fault } from '../domain/errors.js';
import type { Employee } from '../store/employees.js';

export function employeeNamed(employees: Employee[], slug: string): Employee {
  const found = employees.find((each) => each.slug === slug);
  if (found) return found;
  const known = employees.map((each) => each.slug).join(', ');
  throw new Fault(
    'invalid',
    `There is no employee "${slug}". ${known ? `Use one of ${known}.` : 'Nobody works here yet.'}`,
  );
}
