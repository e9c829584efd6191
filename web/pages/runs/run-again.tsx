import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { api, type Run } from '../../data/api.js';
import { canRun, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { runPath } from './run-words.js';

export function RunAgain({ run: { id, employee } }: { run: Run }): ReactNode {
  const [, navigate] = useLocation();
  if (!canRun(useSession(), employee.id)) return null;
  return (
    <ActionButton
      action={() => api('POST /api/v1/runs/{id}/revisions', { params: { id } }).then(() => navigate(runPath({ id })))}
    >
      <RotateCw /> Run again
    </ActionButton>
  );
}
