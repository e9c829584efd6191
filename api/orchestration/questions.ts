import { setTimeout as sleep } from 'node:timers/promises';
import { agentWorkflowId } from '../../domain/work.js';
import {
  listDueQuestions,
  type NewQuestion,
  type RecordedQuestion,
  recordQuestion,
} from '../../store/conversations/questions.js';
import { getRevision, type Revision } from '../../store/runs/revisions.js';
import type { Reader, Scope } from '../../store/scope.js';
import { dispatch, type Starter } from './dispatch.js';

const RETRY_MS = 200;

/** Starts the conversation's first unanswered question, whose run starts the next. It is safe to repeat. */
async function startAnswering(starter: Starter, reader: Reader, conversationId: string): Promise<void> {
  const agentRuns = await listDueQuestions(reader, conversationId);
  await dispatch(starter, { organizationId: reader.organizationId, agentRuns });
}

/** The caller has decided that this person may ask this employee. */
export async function askQuestion(services: Starter, scope: Scope, asked: NewQuestion): Promise<RecordedQuestion> {
  const question = await recordQuestion(scope, asked);
  await startAnswering(services, scope, question.conversationId);
  return question;
}

/** Waits for the workflow, and then reads the outcome from PostgreSQL. There may be no sweep to repair a lost start. */
export async function awaitAnswer(services: Starter, reader: Reader, question: RecordedQuestion): Promise<Revision> {
  while (true) {
    await services.temporal.workflow.result(agentWorkflowId(question.revisionId)).catch(() => sleep(RETRY_MS));
    const revision = await getRevision(reader, question.revisionId);
    if (revision.finishedAt) return revision;
    await startAnswering(services, reader, question.conversationId);
  }
}
