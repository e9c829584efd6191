import { formatDate } from '../../domain/calendar.js';
import { SCORED } from '../../domain/results.js';
import { findLatestId, getRevision, writeRevision } from '../../store/runs/revisions.js';
import type { Step } from '../step.js';

export const assembleContext: Step = async (scope, { id, run }) => {
  const baselineId = await findLatestId(scope, run.employeeId, [...SCORED]);
  const analysis = baselineId ? await getRevision(scope, baselineId) : null;
  await writeRevision(scope, id, { baselineId, contextHash: analysis?.contextHash });
  return analysis ? `Took the facts of ${formatDate(analysis.run.date)}` : 'There is no analysis to answer from';
};
