import { formatDate } from '../../domain/calendar.js';
import type { EvaluationRef, LinkRef, RepositoryRef, ServerRef, TrackerRef, Work } from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { raiseAlert } from '../../store/actions/alerts.js';
import { findDueWork } from '../../store/actions/due-work.js';
import { enforceErrorBudget, haltedSince } from '../../store/actions/safety.js';
import { hasDueFiles } from '../../store/attachments/queue.js';
import { inChange } from '../../store/audit/change.js';
import { findBoardWork } from '../../store/board/due.js';
import { listErasures } from '../../store/care/erasures.js';
import { isRetentionDue } from '../../store/care/retention.js';
import { listDueQuestions } from '../../store/conversations/questions.js';
import { type Employee, listEmployees } from '../../store/employees.js';
import { dropAbandonedErrands } from '../../store/errands.js';
import { listDueEvaluations } from '../../store/evals/due.js';
import { findEmbedder } from '../../store/models/routes.js';
import { listBusyTrackers } from '../../store/repositories/task-links.js';
import { openRevision } from '../../store/runs/open-revision.js';
import { listOwedRuns } from '../../store/runs/owed-output.js';
import { listOpenAnalyses } from '../../store/runs/revisions.js';
import type { Scope } from '../../store/scope.js';
import { listPolled } from '../../store/search/code-files.js';
import { hasVectors } from '../../store/search/embeddings.js';
import { findRepository } from '../../store/skills/repository.js';
import { forgetOldEvents } from '../../store/slack/events.js';
import { dropExpiredConsents } from '../../store/sources/consents.js';
import { listOpenRenewals } from '../../store/sources/secrets.js';
import { listUnchecked } from '../../store/tools/servers.js';
import { forgetOldWebhookDeliveries } from '../../store/webhooks/sending.js';
import { failRun } from '../analysis/lifecycle.js';
import type { RevisionRef } from '../step.js';

/** Longer than any workflow that is still alive can have taken. */
const ABANDONED_AFTER_MS = 12 * 3_600_000;

/** A run that has only just been opened is about to give its output. */
const RUN_GRACE_MS = 10 * 60_000;

/** The sweep fires on the same minutes as a Schedule does, and must not take its run from it. */
const SCHEDULE_GRACE_MS = 60_000;

export interface Repairs extends Work {
  analyses: { workflowId: string; ref: RevisionRef }[];
  /** Connections whose new token may have been lost. Older histories lack it. */
  renewals?: LinkRef[];
  /** Files wait to be read. */
  attachments: boolean;
  /** It has a repository of skills to poll. Older histories lack it. */
  skills?: boolean;
  /** Its teams' repositories to poll. Older histories lack it. */
  indexes?: RepositoryRef[];
  /** It has an embedding model, or vectors of one. Older histories lack it. */
  embeddings?: boolean;
  /** Those that have open issues to look at. Older histories lack it. */
  trackers?: TrackerRef[];
  /** Older histories lack it. */
  evaluations?: EvaluationRef[];
  /** A pass of retention is due. Older histories lack it. */
  retention?: boolean;
  /** It is being erased, and nothing else is to start. Older histories lack it. */
  erasure?: boolean;
  /** Those whose tools are due to be listed again. Older histories lack it. */
  toolServers?: ServerRef[];
}

/** However many days were missed, only the last is run. Its brief names the others. */
async function chaseOutput(scope: Scope, employee: Employee): Promise<void> {
  const owed = await listOwedRuns(scope, employee);
  const last = owed.at(-1);
  if (!last || Date.now() - last.at.getTime() < SCHEDULE_GRACE_MS) return;
  const revision = await openRevision(scope, { employee, date: last.date, trigger: 'schedule' });
  const late = owed.findLast((run) => run.late);
  if (!late || (!revision.finishedAt && Date.now() - revision.createdAt.getTime() < RUN_GRACE_MS)) return;

  const { id, name, teamId } = employee;
  const text = {
    title: `${name} has given no output for ${formatDate(late.date)}`,
    message: 'Its deadline has passed. Look at its runs and its sources.',
  };
  await inChange(scope, (change) =>
    raiseAlert(change, {
      kind: 'missing_output',
      key: `${id}/${late.date}`,
      teamId,
      employeeId: id,
      ...text,
      tell: 'operations',
    }),
  );
}

/** Compares what PostgreSQL says should have happened with what has, and gives what must be started. */
export async function sweepOrganization(scope: Scope, settings: Settings): Promise<Repairs> {
  const { organizationId } = scope;
  const [erasure] = await listErasures(scope, { organizationId });
  if (erasure)
    return {
      organizationId,
      holds: [],
      deliveries: [],
      analyses: [],
      attachments: false,
      erasure: !erasure.finishedAt,
    };
  await dropExpiredConsents(scope);
  await dropAbandonedErrands(scope);
  const halted = await haltedSince(scope);
  for (const employee of await listEmployees(scope)) {
    if (employee.pausedAt) continue;
    await enforceErrorBudget(scope, employee);
    if (!halted) await chaseOutput(scope, employee);
  }

  await forgetOldEvents(scope);
  await forgetOldWebhookDeliveries(scope);

  const analyses: Repairs['analyses'] = [];
  for (const { id, status, createdAt, workflowId, run } of await listOpenAnalyses(scope)) {
    const ref = { organizationId, employeeId: run.employeeId, runId: run.id, revisionId: id };
    if (status === 'queued') analyses.push({ workflowId, ref });
    else if (Date.now() - createdAt.getTime() > ABANDONED_AFTER_MS) await failRun(scope, id);
  }
  const { handoffs, agentRuns } = await findBoardWork(scope, settings, true);
  return {
    ...(await findDueWork(scope)),
    handoffs,
    analyses,
    renewals: await listOpenRenewals(scope),
    agentRuns: [...(await listDueQuestions(scope)), ...agentRuns],
    trackers: await listBusyTrackers(scope),
    toolServers: halted ? [] : await listUnchecked(scope),
    attachments: await hasDueFiles(scope),
    skills: (await findRepository(scope)) !== null,
    indexes: (await listPolled(scope)).map(({ id }) => ({ organizationId, repositoryId: id })),
    embeddings: (await findEmbedder(scope, settings)) !== undefined || (await hasVectors(scope)),
    evaluations: await listDueEvaluations(scope, settings),
    retention: await isRetentionDue(scope),
  };
}
