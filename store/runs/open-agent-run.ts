import { v7 } from 'uuid';
import { type IsoDate, localDate } from '../../domain/calendar.js';
import { agentWorkflowId } from '../../domain/work.js';
import type { Change } from '../audit/change.js';
import type { Employee } from '../employees.js';
import { getOrganization } from '../organizations.js';

/** A queued run on one event. Its first step pins what it reads. */
export async function openAgentRun(
  change: Change,
  { id: employeeId, version }: Employee,
  eventKey: string,
): Promise<{ runId: string; revisionId: string; date: IsoDate }> {
  const { db, organizationId } = change;
  const date = localDate(new Date(), (await getOrganization(change)).settings.timeZone);
  const [runId, revisionId] = [v7(), v7()];
  await db.run.createMany({ data: { id: runId, organizationId, employeeId, date, kind: 'agent', eventKey } });
  const unpinned = { employeeVersionId: version.id, contextHash: '', sources: [] };
  await db.runRevision.createMany({
    data: { id: revisionId, organizationId, runId, number: 1, workflowId: agentWorkflowId(revisionId), ...unpinned },
  });
  await db.run.updateMany({ where: { id: runId }, data: { revisionId } });
  return { runId, revisionId, date };
}
