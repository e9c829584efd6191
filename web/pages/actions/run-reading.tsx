import type { ReactElement, ReactNode } from 'react';
import { useApi } from '../../data/queries.js';
import { ReadingContext } from '../../figure/reading.js';

interface Props {
  employeeId: string;
  run: { id: string; revision: number };
  children: ReactNode;
}

/** Lets the figures inside it open, without fetching the whole run. The scorecard gives ratings their colours. */
export function RunReading({ employeeId, run, children }: Props): ReactElement {
  const scorecard = useApi('GET /api/v1/employees/{id}', { params: { id: employeeId } }, () => false).data?.scorecard;
  const reading = scorecard ? { runId: run.id, revision: run.revision, scorecard } : null;
  return <ReadingContext value={reading}>{children}</ReadingContext>;
}
