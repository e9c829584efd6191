import { z } from 'zod';
import { describeType, RISKS } from '../../domain/actions/catalogue.js';
import { GATE_OUTCOMES } from '../../domain/actions/gate.js';
import { type Draft, type Evidence, kindOf } from '../../domain/actions/proposal.js';
import { describeIntent, isEditable } from '../../domain/board/intent.js';
import { SUBJECT_KINDS } from '../../domain/names.js';
import { PRIORITIES } from '../../domain/results.js';
import { labelOfEvent } from '../../domain/webhooks/events.js';
import { namesOf } from '../../store/actions/approvers.js';
import type { StoredBreach } from '../../store/actions/breaches.js';
import type { DetailedAction, DetailedDelivery } from '../../store/actions/listing.js';
import type { DatedVerdict } from '../../store/actions/states.js';
import { tracesOf } from '../../store/conversations/entries.js';
import type { Reader } from '../../store/scope.js';
import { eventOf } from '../../store/webhooks/sending.js';
import { taskRef, traceSchema } from '../board/schemas.js';
import { id, instant, named } from '../frame/fields.js';
import { payloadOf } from '../orchestration/decisions.js';

const draft = z.object({ subject: z.string(), body: z.string() });

export const actionStatus = z.enum([
  'recorded',
  'suppressed',
  'held',
  'granted',
  'approved',
  'rejected',
  'sent_back',
  'expired',
  'void',
]);
export const deliveryStatus = z.enum([
  'held',
  'pending',
  'sending',
  'sent',
  'not_sent',
  'unknown',
  'dead',
  'cancelled',
]);

const delivery = z.object({
  id,
  actionId: id.nullable(),
  status: deliveryStatus,
  channel: z.enum(['slack', 'email', 'dashboard', 'board', 'tool', 'webhook']),
  recipient: z.string(),
  attempts: z.int(),
  providerId: z.string().nullable().describe("The provider's id for the message"),
  reason: z.string().nullable().describe('Why it has not been sent'),
  result: z.string().nullable().describe('What a tool answered'),
  sentAt: instant.nullable(),
  createdAt: instant,
});

export const deliverySchema = delivery.extend({ subject: z.string() }).meta({ id: 'Delivery' });

export function deliveryView({ action, alert, ...row }: DetailedDelivery): z.input<typeof deliverySchema> {
  const text = (action?.edit ?? action?.draft) as Draft | undefined;
  return { ...row, subject: text?.subject ?? alert?.title ?? (row.event ? labelOfEvent(eventOf(row).type) : '') };
}

export const actionSchema = z
  .object({
    id,
    version: z.int(),
    status: actionStatus,
    type: z.string(),
    label: z.string(),
    risk: z.enum(RISKS),
    priority: z.enum(PRIORITIES),
    date: z.string(),
    teamId: id,
    employee: named,
    run: z.object({ id, revision: z.int() }),
    about: z.string().nullable().describe('The client, project or person'),
    task: taskRef.nullable().describe('The task that it is work on'),
    intent: z.string().nullable().describe('For work on a task, what it does once it is let through'),
    trace: traceSchema.nullable().describe('For work on a task, what its run was given'),
    editable: z.boolean(),
    format: z.enum(['letter', 'markdown']),
    draft: draft.describe('As the employee wrote it. In Markdown, figures link to their facts'),
    payload: draft.describe('The text to edit, or as it was edited and approved'),
    editDistance: z.int().nullable().describe('The characters that the approver changed; null until approved'),
    warnings: z.array(z.string()).describe('What the edit says that the evidence does not'),
    evidence: z.array(
      z.object({
        label: z.string(),
        value: z.number().nullable(),
        unit: z.string(),
        kpi: z.object({ key: z.string(), subject: z.string().nullable() }).optional(),
        origin: z.object({ file: z.string(), line: z.int() }).optional(),
      }),
    ),
    confidence: z.number(),
    confidenceBasis: z.string(),
    verdicts: z.array(
      z.object({
        when: z.enum(['proposed', 'before_sending']),
        at: z.string(),
        outcome: z.enum(GATE_OUTCOMES),
        reasons: z.array(z.string()),
      }),
    ),
    note: z.string().nullable().describe('Why it was rejected, sent back or made void'),
    inResponseTo: z.string().nullable().describe('The note with which the draft before it was sent back'),
    approver: named.nullable().describe('Who is reminded of it. Any approver of its team may decide'),
    decidedBy: named.nullable(),
    decidedAt: instant.nullable(),
    expiresAt: instant.nullable(),
    createdAt: instant,
    deliveries: z.array(delivery),
  })
  .meta({ id: 'Action' });

/** Each is the action's receipt, as far as it has got. */
export async function actionViews(reader: Reader, actions: DetailedAction[]): Promise<z.input<typeof actionSchema>[]> {
  const person = await namesOf(
    reader,
    actions.flatMap(({ approverId, decidedById }) => [approverId, decidedById]),
  );
  const traces = await tracesOf(
    reader,
    actions.flatMap(({ taskId, revisionId }) => (taskId ? revisionId : [])),
  );
  return actions.map((action) => {
    const evidence = action.evidence as unknown as Evidence;
    const written = action.draft as unknown as Draft;
    const payload = (action.edit as unknown as Draft | null) ?? payloadOf(written, action.type);
    return {
      ...action,
      label: describeType(action.type).label,
      risk: kindOf(action.type, evidence).risk,
      run: { id: action.revision.runId, revision: action.revision.number },
      about: action.subject?.name ?? null,
      format: action.type === 'reminder' ? 'letter' : 'markdown',
      draft: written,
      payload,
      intent: action.task && describeIntent(action.type, action.task.number, payload.body, evidence),
      trace: traces.get(action.revisionId) ?? null,
      editable: isEditable(action.type),
      evidence: evidence.items,
      confidenceBasis: evidence.basis,
      verdicts: action.verdicts as unknown as DatedVerdict[],
      approver: person(action.approverId),
      decidedBy: person(action.decidedById),
    };
  });
}

export const flagSchema = z
  .object({
    id,
    employeeId: id,
    teamId: id,
    runId: id.describe('The latest run that raised it'),
    revision: z.int(),
    rule: z.string(),
    kpi: z.string(),
    subject: z.string().nullable(),
    subjectKind: z.enum(SUBJECT_KINDS).nullable(),
    title: z.string(),
    priority: z.enum(PRIORITIES),
    message: z.string(),
    nextStep: z.string(),
    openedOn: z.string(),
    assignee: named.nullable(),
    snoozedUntil: z.string().nullable(),
    snoozedUntilWorse: z.boolean(),
  })
  .meta({ id: 'Flag' });

export async function flagViews(reader: Reader, breaches: StoredBreach[]): Promise<z.input<typeof flagSchema>[]> {
  const person = await namesOf(
    reader,
    breaches.map(({ assigneeId }) => assigneeId),
  );
  return breaches.map((breach) => ({ ...breach, assignee: person(breach.assigneeId) }));
}
