import { z } from 'zod';
import { withoutFactLinks } from '../../../domain/report/markdown.js';
import { INBOX_KINDS } from '../../../store/actions/inbox.js';
import type { ReplyOf } from '../../client.js';
import { paging, type ToolContext, tool } from '../tool.js';

type Item = ReplyOf<'GET /api/v1/inbox'>['items'][number];

function itemOf(item: Item, { link }: ToolContext): object {
  const { approval, delivery, alert, flag, insight, task, comment, handoff } = item;
  if (approval) {
    const { id, label, priority, risk, employee, payload, expiresAt, verdicts } = approval;
    return {
      ...{ label, priority, risk, employee: employee.name, title: payload.subject, text: payload.body, expiresAt },
      heldBecause: verdicts.at(-1)?.reasons,
      link: link(`/actions/${id}`),
    };
  }
  if (task) return { taskId: task.id, title: task.title, text: comment?.body, link: link(`/tasks/${task.id}`) };
  if (flag) {
    const { title, priority, kpi, subject, runId, message } = flag;
    return { title, priority, kpi, subject, runId, text: withoutFactLinks(message), link: link(`/runs/${runId}`) };
  }
  const title = alert?.title ?? delivery?.subject ?? handoff?.source.title;
  const text = alert?.message ?? delivery?.reason ?? (insight && withoutFactLinks(insight.claim));
  return { title, text, link: link('/inbox') };
}

export const inboxTool = tool({
  name: 'list_inbox',
  title: 'The inbox',
  description:
    'What waits for this person, the most urgent first: drafts held for a decision, failed sends, alerts, flags, ' +
    'tasks, questions and mentions. It only reads. The person decides in Cadre, at the link of each item.',
  input: z.strictObject({ kind: z.enum(INBOX_KINDS).optional(), ...paging }),
  async run(query, context) {
    const { items, counts, total, nextCursor } = await context.api('GET /api/v1/inbox', { query });
    return { total, counts, items: items.map((item) => ({ kind: item.kind, ...itemOf(item, context) })), nextCursor };
  },
});
