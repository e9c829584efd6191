import { v7 } from 'uuid';
import type { Destination } from '../../domain/actions/proposal.js';
import { loadStanding } from '../actions/autonomy.js';
import { propose } from '../actions/propose.js';
import type { Change } from '../audit/change.js';
import type { Employee } from '../employees.js';
import type { Question } from '../generated/client.js';
import type { Revision } from '../runs/revisions.js';
import type { Reader } from '../scope.js';

/** The latest message to the same place that is still on its way. */
async function lastUnderWay(
  { db, organizationId }: Reader,
  { channel, recipient }: Question,
): Promise<string | undefined> {
  const where = { organizationId, channel, recipient };
  const found = await db.delivery.findFirst({
    where: { ...where, status: { in: ['pending', 'sending'] } },
    orderBy: { id: 'desc' },
  });
  return found?.id;
}

/** The actions whose delivery waits for this one. */
export async function repliesBehind({ db, organizationId }: Reader, afterId: string): Promise<string[]> {
  return (await db.delivery.findMany({ where: { organizationId, afterId } })).flatMap(({ actionId }) => actionId ?? []);
}

/**
 * The platform's own word that no answer is coming. The portal and the terminal read that from the run. It is in no
 * inbox, and under the kill switch it does not wait for replies, which are held back.
 */
export async function tellUnanswered(
  change: Change,
  { id: employeeId, name, teamId }: Employee,
  question: Question,
  message: string,
  halted = false,
): Promise<void> {
  const { db, organizationId } = change;
  const { runId, channel, recipient } = question;
  if (channel === 'dashboard') return;
  const id = v7();
  const text = { kind: 'unanswered', key: runId, title: `${name} has not answered`, message };
  await db.alert.create({ data: { id, organizationId, teamId, employeeId, runId, ...text, resolvedAt: new Date() } });
  const afterId = halted ? undefined : await lastUnderWay(change, question);
  await db.delivery.create({
    data: { organizationId, teamId, alertId: id, channel, recipient, status: 'pending', afterId },
  });
}

/** Puts the run's answer through the gate. False where it is only recorded. */
export async function proposeReply(
  change: Change,
  { id, run, report }: Revision,
  question: Question,
): Promise<boolean> {
  const standing = await loadStanding(change, run.employeeId);
  const { channel, recipient } = question;
  const action = await propose(
    change,
    { standing, revisionId: id, date: run.date, approverId: undefined },
    {
      type: 'reply',
      key: run.id,
      priority: 'low',
      subject: null,
      subjectKind: null,
      // The team sees the subjects of all deliveries, so it says nothing of the question.
      draft: { subject: 'Answer to a question', body: report as string },
      evidence: { items: [], basis: 'Code computed each figure, and it opens to its rows.' },
      confidence: 1,
      destinations: [
        { channel: channel as Destination['channel'], recipient, afterId: await lastUnderWay(change, question) },
      ],
    },
    null,
  );
  if (action?.status === 'granted') return true;
  const why = `${standing.employee.name} is in shadow, so its answer is recorded and not sent. It answers on the Ask page of the portal.`;
  await tellUnanswered(change, standing.employee, question, why);
  return false;
}
