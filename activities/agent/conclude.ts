import { describeType } from '../../domain/actions/catalogue.js';
import { OUTAGE, type RunEntry } from '../../domain/agent/transcript.js';
import { proposalNote } from '../../domain/tools/describe.js';
import type { RevisionRef, Sequel } from '../../domain/work.js';
import type { Settings } from '../../settings.js';
import { findDueWork } from '../../store/actions/due-work.js';
import { HALTED } from '../../store/actions/safety.js';
import type { Change } from '../../store/audit/change.js';
import { endWithoutWork, proposeWork } from '../../store/board/conclude.js';
import { findBoardWork } from '../../store/board/due.js';
import { changeBoard } from '../../store/board/lock.js';
import { findTaskRun } from '../../store/board/task-runs.js';
import { listEntries } from '../../store/conversations/entries.js';
import { getQuestion, listDueQuestions } from '../../store/conversations/questions.js';
import { proposeReply, tellUnanswered } from '../../store/conversations/replies.js';
import { getEmployee } from '../../store/employees.js';
import type { TaskRun } from '../../store/generated/client.js';
import { endRevision, getRevision, type Revision, writeRevision } from '../../store/runs/revisions.js';
import { endStep, explainFailure } from '../../store/runs/steps.js';
import { wasStopped } from '../../store/runs/stopped.js';
import type { Scope } from '../../store/scope.js';
import { proposeUse } from '../../store/tools/propose.js';
import type { Step } from '../step.js';

const CUT_OFF = 'It was not finished: its run was cancelled, or its worker kept stopping.';
const IN_CHAT = 'It was asked for in a conversation, where anybody may ask.';
const FAILED = 'Something went wrong, and there is no answer to that question. Please ask again.';

/** With the run's end, so that a run that has ended never shows a step that is still running. */
async function endSteps(change: Change, revisionId: string, outcome: string): Promise<void> {
  await endStep(change, revisionId, 'reply', outcome, true);
  await explainFailure(change, revisionId, 'It did not finish.'); // A step of the loop may have been given up for dead.
}

async function handIn(scope: Scope, revision: Revision, taskRun: TaskRun, entries: RunEntry[]): Promise<void> {
  const product =
    entries.findLast((entry) => entry.product)?.product ?? entries.find((entry) => entry.proposed)?.proposed;
  const outage = entries.some(({ step }) => step === OUTAGE.step);
  const why = revision.report as string;
  await changeBoard(scope, async (change) => {
    const action = product && (await proposeWork(change, revision, taskRun, product));
    if (!product) await endWithoutWork(change, revision, taskRun, why, outage);
    const proposed =
      action && `Proposed: ${describeType(action.type).label.toLowerCase()}. The gate's verdict: ${action.status}`;
    await endSteps(change, revision.id, proposed ?? 'Proposed nothing');
  });
}

export const reply: Step = async (scope, revision) => {
  const { id, runId } = revision;
  const taskRun = await findTaskRun(scope, runId);
  const entries = await listEntries(scope, id);
  const call = entries.find((entry) => entry.proposed)?.proposed;
  if (call) await writeRevision(scope, id, { report: proposalNote(call.use), writer: 'template' });
  if (taskRun) await handIn(scope, revision, taskRun, entries);
  else
    await endRevision(scope, id, 'completed', async (change, ended) => {
      const needsPerson = [IN_CHAT, call?.needsPerson].filter(Boolean).join(' ');
      if (call)
        await proposeUse(
          change,
          { employeeId: revision.run.employeeId, revisionId: id, key: runId, needsPerson },
          call.use,
        );
      const sent = await proposeReply(change, ended, await getQuestion(change, runId));
      await endSteps(change, id, sent ? 'Replied' : 'Recorded the reply, as the employee is in shadow');
    });
  return 'The run had ended already';
};

export async function failAgentRun(scope: Scope, { revisionId, runId, employeeId }: RevisionRef): Promise<void> {
  const [why, taskRun] = await Promise.all([explainFailure(scope, revisionId, CUT_OFF), findTaskRun(scope, runId)]);
  if (taskRun) {
    const revision = await getRevision(scope, revisionId);
    return changeBoard(scope, (change) => endWithoutWork(change, revision, taskRun, why, false));
  }
  const [question, employee] = await Promise.all([getQuestion(scope, runId), getEmployee(scope, employeeId)]);
  const tell = (change: Change): Promise<void> =>
    tellUnanswered(change, employee, question, wasStopped(why) ? why : FAILED, why === HALTED);
  await endRevision(scope, revisionId, 'failed', tell, (why === CUT_OFF ? `${why} Ask again.` : why).split('\n'));
}

/** Read after the run has ended, so that work that came meanwhile is started either here or by whoever gave it. */
export async function sequelOf(scope: Scope, settings: Settings, { revisionId, runId }: RevisionRef): Promise<Sequel> {
  const [work, taskRun] = await Promise.all([findDueWork(scope, { revisionId }), findTaskRun(scope, runId)]);
  if (!taskRun) return { work, next: await listDueQuestions(scope, (await getQuestion(scope, runId)).conversationId) };
  const [{ agentRuns }, { status }, { holds }] = await Promise.all([
    findBoardWork(scope, settings),
    getRevision(scope, revisionId),
    findDueWork(scope, { taskId: taskRun.taskId }), // A draft that this one has replaced has a hold to end.
  ]);
  return { work: { ...work, holds }, next: agentRuns, cancelled: status === 'cancelled' };
}
