import { Context } from '@temporalio/activity';
import { formatDate, localDate } from '../../domain/calendar.js';
import { counted } from '../../domain/report/words.js';
import type { RunOutcome } from '../../domain/results.js';
import { raiseAlert, resolveAlerts } from '../../store/actions/alerts.js';
import { haltedSince } from '../../store/actions/safety.js';
import type { Change } from '../../store/audit/change.js';
import { getEmployee } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import { openRevision } from '../../store/runs/open-revision.js';
import { endRevision, type Revision } from '../../store/runs/revisions.js';
import { endStep, explainFailure } from '../../store/runs/steps.js';
import { wasStopped } from '../../store/runs/stopped.js';
import type { Scope } from '../../store/scope.js';
import type { RevisionRef, Step } from '../step.js';
import { commitActions } from './commit-actions.js';
import { planActions } from './plan-actions.js';

const CUT_OFF = 'The step did not finish: the run was cancelled, or its worker kept stopping. Run it again.';

/** Null under the kill switch or a pause, and when another firing has that date, as when a clock time comes twice. */
export async function openScheduledRun(
  scope: Scope,
  employeeId: string,
  scheduledAtMs: number,
): Promise<RevisionRef | null> {
  if (await haltedSince(scope)) return null;
  const [employee, { settings }] = await Promise.all([getEmployee(scope, employeeId), getOrganization(scope)]);
  if (employee.pausedAt) return null;
  const date = localDate(new Date(scheduledAtMs), settings.timeZone);
  const workflowId = Context.current().info.workflowExecution?.workflowId;
  const revision = await openRevision(scope, { employee, date, trigger: 'schedule', workflowId });
  if (revision.workflowId !== workflowId || revision.finishedAt) return null;
  return { organizationId: scope.organizationId, employeeId, runId: revision.runId, revisionId: revision.id };
}

/** A run that ends badly is parked in the inbox, until it is run again or dismissed. */
async function settleAlerts(change: Change, { id, runId, status, run, writer }: Revision): Promise<void> {
  const { employeeId, date, trigger } = run;
  await resolveAlerts(change, { runId, kind: { in: ['run_failed', 'run_blocked'] } });
  if (status !== 'failed' && status !== 'blocked') {
    await resolveAlerts(change, { employeeId, kind: 'missing_output', key: { lte: `${employeeId}/${date}` } });
    return;
  }
  const { name, teamId } = await getEmployee(change, employeeId);
  await raiseAlert(change, {
    kind: `run_${status}`,
    key: id,
    teamId,
    employeeId,
    runId,
    title: `${name}: the run of ${formatDate(date)} ${status === 'failed' ? 'failed' : 'was blocked'}`,
    message:
      status === 'blocked' && writer === 'model'
        ? "What the model wrote failed the check twice, so it was not sent. The run says why, and has the template's version."
        : 'No brief was sent. The run says why, and can be run again.',
    // Whoever started a run by hand is watching it.
    tell: trigger === 'schedule' ? 'operations' : 'inbox',
  });
}

/** Like a blocked brief, it stays in the inbox until its day is run again. */
async function reportDigest(change: Change, { id, runId, run }: Revision, problems: string[]): Promise<void> {
  const { employeeId, date, trigger } = run;
  const { name, teamId } = await getEmployee(change, employeeId);
  await raiseAlert(change, {
    ...{ kind: 'run_blocked', key: `${id}/digest`, teamId, employeeId, runId },
    title: `${name}: the weekly digest of ${formatDate(date)} was blocked`,
    // It may go to a channel, so it quotes no figure.
    message: `The check found ${counted(problems.length, 'unsupported claim')} in it, so it was not sent. Look at the messages of the day's flags, and run the day again.`,
    tell: trigger === 'schedule' ? 'operations' : 'inbox',
  });
}

export const storeResults: Step<[Exclude<RunOutcome, 'failed'>]> = async (scope, revision, outcome) => {
  const plan = await planActions(scope, revision, outcome);
  let stored = `Stored the run as ${outcome}. An earlier day, or an earlier reading of one, proposes no actions`;
  await endRevision(scope, revision.id, outcome, async (change, ended) => {
    if (plan && (await commitActions(change, ended, plan))) stored = `Stored the run as ${outcome}, with its actions`;
    await settleAlerts(change, ended);
    if (plan?.digestProblems.length) await reportDigest(change, ended, plan.digestProblems);
    // With the rest, so that a run that has ended never shows a step that is still running.
    await endStep(change, revision.id, 'storeResults', stored, true);
  });
  return stored;
};

export async function failRun(scope: Scope, revisionId: string): Promise<void> {
  const why = await explainFailure(scope, revisionId, CUT_OFF);
  await endRevision(scope, revisionId, 'failed', wasStopped(why) ? async () => {} : settleAlerts, why.split('\n'));
}
