import type { ReactElement } from 'react';
import { NoEmployee } from '../../shell/no-employee.js';
import { useAnalyst } from '../../shell/use-employee.js';
import { Today } from './today.js';

export function TodayPage(): ReactElement {
  const employee = useAnalyst();
  return employee ? <Today employee={employee} /> : <NoEmployee title="Today" />;
}
