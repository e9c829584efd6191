import { describeType } from '../../domain/actions/catalogue.js';
import { type Evidence, kindOf } from '../../domain/actions/proposal.js';
import type { EventType, WebhookEvent } from '../../domain/webhooks/events.js';
import type { AuditEntry } from '../audit/append.js';
import type { Transaction } from '../database.js';
import { NAMED } from '../scope.js';

type Described = Pick<WebhookEvent, 'data' | 'path' | 'under'>;
type Describe = (db: Transaction, entry: AuditEntry, type: EventType) => Promise<Described | null>;

const run: Describe = async (db, { target: { id }, teamId, after }) => {
  const { date, trigger, employee } = await db.run.findUniqueOrThrow({ where: { id }, include: { employee: NAMED } });
  const { status, revision } = after as { status: string; revision: number };
  return { data: { runId: id, revision, status, date, trigger, teamId, employee }, path: `/runs/${id}` };
};

/** That there is a draft, and nothing of what it says or whom it is about: it has not passed the gate. */
const approval: Describe = async (db, { target: { id }, after }) => {
  const action = await db.action.findUniqueOrThrow({ where: { id }, include: { employee: NAMED } });
  const { type, priority, teamId, employee, taskId, expiresAt } = action;
  const { status } = after as { status: string };
  const [{ label }, { risk }] = [describeType(type), kindOf(type, action.evidence as unknown as Evidence)];
  const about = { actionId: id, actionType: type, label, risk, priority, teamId, employee, taskId };
  return { data: { ...about, status, ...(status === 'held' && { expiresAt }) }, path: `/actions/${id}` };
};

/** What code found. Its wording stays out, and so does its figure, which an approver may have taken out of it. */
const flag: Describe = async (db, { target: { id } }, type) => {
  const action = await db.action.findUniqueOrThrow({
    where: { id },
    include: { employee: NAMED, subject: true, revision: { select: { runId: true } } },
  });
  if (action.type !== 'flag' || !['granted', 'approved'].includes(action.status)) return null;
  const [flagId, turn] = action.key.split('/');
  if ((turn === 'cleared') !== (type === 'flag.cleared')) return null;
  const { rule, title, kpi, priority } = await db.breach.findUniqueOrThrow({ where: { id: flagId } });
  const { date, teamId, employee, subject, revision, version } = action;
  return {
    data: {
      ...{ flagId, rule, title, kpi, priority, subject: subject?.name ?? null, date, runId: revision.runId },
      ...{ actionId: id, teamId, employee, ...(type === 'flag.raised' && { worsened: turn !== '0' }) },
    },
    path: `/actions/${id}`,
    under: { actionId: id, version },
  };
};

/** A task that an employee wrote is on the board only once the gate has let it through. */
const task: Describe = async (db, { target: { id }, before, after }) => {
  const { number, title, type, teamId, assigneeSeatId, parentId } = await db.task.findUniqueOrThrow({ where: { id } });
  const [previousStatus = null, status] = [before, after].map((state) => (state as { status?: string })?.status);
  return {
    data: { taskId: id, number, title, taskType: type, status, previousStatus, teamId, assigneeSeatId, parentId },
    path: `/tasks/${id}`,
  };
};

/** Not a webhook's own failure, which would announce itself without end. A provider's reason may quote the message. */
const delivery: Describe = async (db, { target: { id } }) => {
  const { webhookId, channel, status, attempts, actionId, teamId } = await db.delivery.findUniqueOrThrow({
    where: { id },
  });
  return webhookId ? null : { data: { deliveryId: id, channel, status, attempts, actionId, teamId }, path: '/inbox' };
};

const BY_SUBJECT = { run, approval, flag, task, delivery };

/** Null where the row shows that the entry is no such event. */
export const describeEvent: Describe = (db, entry, type) =>
  BY_SUBJECT[type.split('.')[0] as keyof typeof BY_SUBJECT](db, entry, type);
