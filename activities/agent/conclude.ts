import type { RevisionRef, Sequel } from '../../domain/work.js';
import { findDueWork } from '../../store/actions/due-work.js';
import { HALTED } from '../../store/actions/safety.js';
import type { Change } from '../../store/audit/change.js';
import { getQuestion, listDueQuestions } from '../../store/conversations/questions.js';
import { proposeReply, tellUnanswered } from '../../store/conversations/replies.js';
import { getEmployee } from '../../store/employees.js';
import { endRevision } from '../../store/runs/revisions.js';
import { endStep, explainFailure } from '../../store/runs/steps.js';
import type { Scope } from '../../store/scope.js';
import type { Step } from '../step.js';

const CUT_OFF = 'The answer was not finished: its run was cancelled, or its worker kept stopping. Ask again.';
const FAILED = 'Something went wrong, and there is no answer to that question. Please ask again.';

export const reply: Step = async (scope, { id, runId }) => {
  const question = await getQuestion(scope, runId);
  await endRevision(scope, id, 'completed', async (change, ended) => {
    const sent = await proposeReply(change, ended, question);
    await endStep(change, id, 'reply', sent ? 'Replied' : 'Recorded the reply, as the employee is in shadow', true);
    await explainFailure(change, id, 'It did not finish.'); // A step of the loop may have been given up for dead.
  });
  return 'The run had ended already';
};

export async function failAgentRun(scope: Scope, { revisionId, runId, employeeId }: RevisionRef): Promise<void> {
  const [why, question, employee] = await Promise.all([
    explainFailure(scope, revisionId, CUT_OFF),
    getQuestion(scope, runId),
    getEmployee(scope, employeeId),
  ]);
  const halted = why === HALTED;
  const tell = (change: Change): Promise<void> =>
    tellUnanswered(change, employee, question, halted ? HALTED : FAILED, halted);
  await endRevision(scope, revisionId, 'failed', tell, why.split('\n'));
}

/** Read after the run has ended, so that a question that came meanwhile is started either here or by its asker. */
export async function sequelOf(scope: Scope, { revisionId, runId }: RevisionRef): Promise<Sequel> {
  const [work, { conversationId }] = await Promise.all([findDueWork(scope, { revisionId }), getQuestion(scope, runId)]);
  return { work, next: await listDueQuestions(scope, conversationId) };
}
