import type { ReactElement } from 'react';
import type { Employee } from '../../data/api.js';
import { Empty } from '../../ui/empty.js';
import { RunButton } from './run-button.js';

export function NoRunYet({ employee }: { employee: Employee }): ReactElement {
  return (
    <Empty title={`${employee.name} has no results yet`} action={<RunButton employees={[employee]} />}>
      They appear here when its first run finishes. It runs on its schedule once it has data to read.
    </Empty>
  );
}
