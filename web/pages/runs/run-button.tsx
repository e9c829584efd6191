import type { ReactNode } from 'react';
import type { Employee } from '../../data/api.js';
import { canRun, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { RunForm } from './run-form.js';

export function RunButton({ employees }: { employees: Employee[] }): ReactNode {
  const session = useSession();
  const allowed = employees.filter(({ id }) => canRun(session, id));
  if (allowed.length === 0) return null;
  return (
    <DialogButton look="primary" label="Run now" title="Run the analysis">
      {() => <RunForm employees={allowed} />}
    </DialogButton>
  );
}
