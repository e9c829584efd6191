import type { ReactElement } from 'react';
import { NoEmployee } from '../../shell/no-employee.js';
import { useAnalyst } from '../../shell/use-employee.js';
import { Scorecard } from './scorecard.js';

export function ScorecardPage(): ReactElement {
  const employee = useAnalyst();
  return employee ? <Scorecard employee={employee} /> : <NoEmployee title="Scorecard" />;
}
