import { Context } from '@temporalio/activity';
import { localDate } from '../../domain/calendar.js';
import type { AnalysisStep, RunOutcome } from '../../domain/results.js';
import { getEmployee } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import { openRevision } from '../../store/runs/open-revision.js';
import { endRevision } from '../../store/runs/revisions.js';
import { endStep, listSteps } from '../../store/runs/steps.js';
import type { Scope } from '../../store/scope.js';
import type { RevisionRef, Step } from '../step.js';

const CUT_OFF = 'The step did not finish: the run was cancelled, or its worker kept stopping. Run it again.';

/** Null when another firing has that date, as on the night when a clock time comes twice. */
export async function openScheduledRun(
  scope: Scope,
  employeeId: string,
  scheduledAtMs: number,
): Promise<RevisionRef | null> {
  const [employee, { settings }] = await Promise.all([getEmployee(scope, employeeId), getOrganization(scope)]);
  const date = localDate(new Date(scheduledAtMs), settings.timeZone);
  const workflowId = Context.current().info.workflowExecution?.workflowId;
  const revision = await openRevision(scope, { employee, date, trigger: 'schedule', workflowId });
  if (revision.workflowId !== workflowId || revision.finishedAt) return null;
  return { organizationId: scope.organizationId, employeeId, runId: revision.runId, revisionId: revision.id };
}

export const storeResults: Step<[Exclude<RunOutcome, 'failed'>]> = async (scope, revision, outcome) => {
  await endRevision(scope, revision.id, outcome);
  return `Stored the run as ${outcome}`;
};

export async function failRun(scope: Scope, revisionId: string): Promise<void> {
  const step = (await listSteps(scope, revisionId)).find(({ status }) => status === 'failed' || status === 'running');
  const why = (step?.status === 'failed' && step.outcome) || CUT_OFF;
  if (step?.status === 'running') await endStep(scope, revisionId, step.name as AnalysisStep, why);
  await endRevision(scope, revisionId, 'failed', why.split('\n'));
}
