import { z } from 'zod';
import { ALERT_KINDS } from '../../store/actions/alerts.js';
import { listBreaches } from '../../store/actions/breaches.js';
import { INBOX_KINDS, type InboxEntry, type InboxKind, listAlerts } from '../../store/actions/inbox.js';
import { listActions, listDeliveries } from '../../store/actions/listing.js';
import { listComments, listHandoffs, listTasks } from '../../store/board/details.js';
import { listMentions } from '../../store/board/mentions.js';
import { listInsights } from '../../store/memory/insights.js';
import type { Reader } from '../../store/scope.js';
import { commentSchema, handoffSchema, taskRef } from '../board/schemas.js';
import { commentViews, handoffView } from '../board/views.js';
import { id, instant, named } from '../frame/fields.js';
import { insightSchema, insightViews } from '../memory/views.js';
import { actionSchema, actionViews, deliverySchema, deliveryView, flagSchema, flagViews } from './views.js';

const alertSchema = z.object({
  id,
  kind: z.string().describe(`One of ${ALERT_KINDS.join(', ')}`),
  title: z.string(),
  message: z.string(),
  teamId: id.nullable(),
  employeeId: id.nullable(),
  runId: id.nullable(),
  actionId: id.nullable(),
  taskId: id.nullable(),
  key: z.string().describe('Its cause. For `breaker_open` it begins with the channel'),
  createdAt: instant,
});

export const inboxItem = z.object({
  kind: z.enum(INBOX_KINDS),
  id,
  approval: actionSchema.optional(),
  delivery: deliverySchema.optional().describe('For an unknown send or a dead letter'),
  alert: alertSchema.optional(),
  flag: flagSchema.optional().describe('One that is assigned to you'),
  insight: insightSchema.optional().describe('One that waits for review'),
  task: taskRef
    .extend({ team: named, body: z.string() })
    .optional()
    .describe('Yours, or the one that asks or names you'),
  comment: commentSchema.optional().describe('The question, or the comment that names you'),
  handoff: handoffSchema.optional().describe('One that waits in triage'),
});

export async function inboxItems(reader: Reader, entries: InboxEntry[]): Promise<z.input<typeof inboxItem>[]> {
  const idsOf = (...kinds: InboxKind[]): string[] =>
    entries.filter(({ kind }) => kinds.includes(kind)).map((entry) => entry.id);
  /** A kind that is not on this page costs no query. */
  const load = async <Row>(ids: string[], find: (where: { id: { in: string[] } }) => Promise<Row[]>): Promise<Row[]> =>
    ids.length > 0 ? find({ id: { in: ids } }) : [];

  const mentions = await load(idsOf('mention'), (where) => listMentions(reader, where.id.in));
  const commentIds = [...idsOf('input'), ...mentions.flatMap(({ commentId }) => commentId ?? [])];
  const comments = await load(commentIds, async (where) => commentViews(reader, await listComments(reader, where)));
  const taskIds = [...idsOf('task', 'sent_back'), ...[...mentions, ...comments].map(({ taskId }) => taskId)];
  const [approvals, deliveries, alerts, flags, insights, handoffs, tasks] = await Promise.all([
    load(idsOf('approval'), async (where) => actionViews(reader, await listActions(reader, where))),
    load(idsOf('unknown_send', 'dead_letter'), async (where) =>
      (await listDeliveries(reader, where)).map(deliveryView),
    ),
    load(idsOf('alert'), (where) => listAlerts(reader, where.id.in)),
    load(idsOf('flag'), async (where) => flagViews(reader, await listBreaches(reader, where))),
    load(idsOf('insight'), async (where) => insightViews(reader, await listInsights(reader, where))),
    load(idsOf('handoff'), async (where) => (await listHandoffs(reader, where)).map(handoffView)),
    load(taskIds, (where) => listTasks(reader, where.id.in)),
  ]);
  return entries.map((entry) => {
    const own = (row: { id: string }): boolean => row.id === entry.id;
    const mention = mentions.find(own);
    const comment = comments.find((row) => own(row) || row.id === mention?.commentId);
    return {
      ...entry,
      approval: approvals.find(own),
      delivery: deliveries.find(own),
      alert: alerts.find(own),
      flag: flags.find(own),
      insight: insights.find(own),
      handoff: handoffs.find(own),
      task: tasks.find((row) => own(row) || row.id === (mention ?? comment)?.taskId),
      comment,
    };
  });
}
