import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Employee } from '../data/api.js';
import { useSession } from './session.js';

export function EmployeeSwitch({
  current,
  among = 'employees',
}: {
  current: Employee;
  among?: 'employees' | 'analysts';
}): ReactNode {
  const employees = useSession()[among];
  const [path, navigate] = useLocation();
  if (employees.length < 2) return null;
  return (
    <select
      aria-label="Employee"
      value={current.slug}
      onChange={({ target }) => navigate(`${path}?${new URLSearchParams({ employee: target.value })}`)}
    >
      {employees.map(({ slug, name }) => (
        <option key={slug} value={slug}>
          {name}
        </option>
      ))}
    </select>
  );
}
