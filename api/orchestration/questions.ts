import { setTimeout as sleep } from 'node:timers/promises';
import { WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import type { Logger } from 'pino';
import { agentWorkflowId } from '../../domain/work.js';
import {
  listDueQuestions,
  type NewQuestion,
  type RecordedQuestion,
  recordQuestion,
} from '../../store/conversations/questions.js';
import { getRevision, type Revision } from '../../store/runs/revisions.js';
import type { Reader, Scope } from '../../store/scope.js';
import type { agentRun } from '../../workflows/index.js';
import { searchAttributes } from '../../workflows/policies.js';
import type { Workflows } from './analyses.js';
import { PATIENCE_MS } from './dispatch.js';

const RETRY_MS = 200;

type Starter = Workflows & { log: Logger };

/**
 * Starts the conversation's first unanswered question, whose run starts the next. It is safe to repeat, and does not
 * fail if Temporal is down: the sweep starts the same run.
 */
async function startAnswering(
  { temporal, taskQueue, log }: Starter,
  reader: Reader,
  conversationId: string,
): Promise<void> {
  const [run] = await listDueQuestions(reader, conversationId);
  if (!run) return;
  const start = (): Promise<unknown> =>
    temporal.workflow.start<typeof agentRun>('agentRun', {
      args: [run],
      taskQueue,
      workflowId: agentWorkflowId(run.revisionId),
      typedSearchAttributes: [
        { key: searchAttributes.organization, value: run.organizationId },
        { key: searchAttributes.employee, value: run.employeeId },
        { key: searchAttributes.run, value: run.runId },
      ],
    });
  await temporal.withDeadline(Date.now() + PATIENCE_MS, start).catch((err: Error) => {
    if (!(err instanceof WorkflowExecutionAlreadyStartedError))
      log.warn({ err }, 'Temporal was not reached. The sweep will start this answer.');
  });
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
