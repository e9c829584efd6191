import type { Proposal } from '../../domain/actions/proposal.js';
import type { Product } from '../../domain/teamwork/situation.js';
import type { ProposedCall } from '../../domain/tools/use.js';
import { raiseAlert } from '../actions/alerts.js';
import { peopleWho } from '../actions/approvers.js';
import { loadStanding } from '../actions/autonomy.js';
import { propose } from '../actions/propose.js';
import type { Change } from '../audit/change.js';
import { getEmployee } from '../employees.js';
import type { Action, TaskRun } from '../generated/client.js';
import { closeRevision, type Revision } from '../runs/revisions.js';
import { wasStopped } from '../runs/stopped.js';
import { proposeUse } from '../tools/propose.js';
import { followAction, isRemark } from './follow.js';
import { getTask } from './rows.js';
import { FRUITLESS, findHeldBy, moveFor, requeue, withdraw } from './task-runs.js';

// How a run on a task begins and ends. Each is called with the boards locked, and does nothing for a run that has
// been withdrawn.

/** Together they outlast a day, and so a spent daily budget. */
const LONGEST_WAIT_MINUTES = 30;
const MOST_OUTAGES = 55;

/** A mention leaves the task where it is. */
async function moveBetween(change: Change, { run }: Revision, from: 'assigned' | 'in_progress'): Promise<void> {
  const where = { runId: run.id, settled: false, cause: { not: 'mention' }, task: { status: from } } as const;
  const taskRun = await change.db.taskRun.findUnique({ where });
  const status = from === 'assigned' ? 'in_progress' : 'assigned';
  if (taskRun) await moveFor(change, taskRun.taskId, run.employeeId, { status });
}

export function beginWork(change: Change, revision: Revision): Promise<void> {
  return moveBetween(change, revision, 'assigned');
}

/** Ends the run and puts its product through the gate. */
export async function proposeWork(
  change: Change,
  revision: Revision,
  taskRun: TaskRun,
  product: Product | ProposedCall,
): Promise<Action | null> {
  const { id, run } = revision;
  const type = 'use' in product ? 'tool' : product.type;
  const { taskId, redraftsId, requesterId, commentId } = taskRun;
  if (type !== 'comment' && !(await findHeldBy(change, taskId, run.employeeId))) {
    const why = "The task left the employee's hands meanwhile.";
    // Whoever wrote to it is still owed a reply.
    await (commentId ? putOffWork(change, revision, taskRun, why) : withdraw(change, { runId: run.id }, why));
    return null;
  }
  if (!(await closeRevision(change, id, 'completed'))) return null;
  const earlier = { taskId, runId: { lt: run.id }, run: { employeeId: run.employeeId } };
  // A reply takes the place of a reply that failed, and of nothing else.
  const replaced =
    isRemark(type) || (type === 'tool' && taskRun.cause === 'mention')
      ? { AND: [earlier, FRUITLESS, { cause: 'mention' as const }] }
      : earlier;
  await withdraw(change, replaced, 'A newer draft has taken its place.');

  const returned = redraftsId ? await change.db.action.findUnique({ where: { id: redraftsId } }) : null;
  const about = { key: run.id, taskId, needsPerson: product.needsPerson, inResponseTo: returned?.note };
  const action = (await ('use' in product
    ? proposeUse(change, { ...about, employeeId: run.employeeId, revisionId: id, requesterId }, product.use)
    : proposeDraft(change, revision, requesterId, product, about))) as Action;
  await followAction(change, action.id);
  return action;
}

async function proposeDraft(
  change: Change,
  { id, run }: Revision,
  requesterId: string | null,
  { type, draft, targets, confidence, basis }: Product,
  about: Pick<Proposal, 'key' | 'taskId' | 'needsPerson' | 'inResponseTo'>,
): Promise<Action | null> {
  const standing = await loadStanding(change, run.employeeId);
  const approvers = await peopleWho(change, 'actions.approve', standing.employee.teamId);
  const approver = approvers.find((person) => person.id === requesterId) ?? approvers[0];
  return propose(
    change,
    { standing, revisionId: id, date: run.date, approverId: approver?.id },
    {
      ...{ ...about, type, draft, confidence },
      ...{ priority: 'medium', subject: null, subjectKind: null, evidence: { items: [], basis, targets } },
      destinations: [{ channel: 'board', recipient: 'Board' }],
    },
    null,
  );
}

async function failWork(change: Change, revision: Revision, { taskId, runId }: TaskRun, why: string): Promise<void> {
  if (!(await closeRevision(change, revision.id, 'failed', why.split('\n')))) return;
  await moveBetween(change, revision, 'in_progress');
  const { id: employeeId, name, teamId } = await getEmployee(change, revision.run.employeeId);
  const title = `${name} could not finish #${(await getTask(change, taskId)).number}`;
  const message = `${why} Have it try again from the task, or give the task to somebody else.`;
  await raiseAlert(change, {
    kind: 'task_failed',
    key: runId,
    teamId,
    employeeId,
    runId,
    taskId,
    title,
    message,
    tell: 'inbox',
  });
}

/** Another run waits in its place: for whoever stopped it, or longer after each outage. */
async function putOffWork(
  change: Change,
  revision: Revision,
  taskRun: TaskRun,
  why: string,
  outage = false,
): Promise<void> {
  if (!(await closeRevision(change, revision.id, 'cancelled', [why]))) return;
  await moveBetween(change, revision, 'in_progress');
  const waitMs = Math.min(2 ** taskRun.outages, LONGEST_WAIT_MINUTES) * 60_000;
  const later = outage ? { outages: taskRun.outages + 1, dueAt: new Date(Date.now() + waitMs) } : {};
  await requeue(change, taskRun, revision.run.employeeId, why, later);
}

export function endWithoutWork(
  change: Change,
  revision: Revision,
  taskRun: TaskRun,
  why: string,
  outage: boolean,
): Promise<void> {
  if (wasStopped(why)) return putOffWork(change, revision, taskRun, why);
  return outage && taskRun.outages < MOST_OUTAGES
    ? putOffWork(change, revision, taskRun, why, true)
    : failWork(change, revision, taskRun, why);
}
