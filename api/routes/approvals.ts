import { z } from 'zod';
import type { Draft } from '../../domain/actions/proposal.js';
import { getAction, listActions, scopeOfRow } from '../../store/actions/listing.js';
import { readAtOnce } from '../../store/at-once.js';
import { isPrivateReply, runsOpenTo } from '../../store/conversations/privacy.js';
import type { Prisma } from '../../store/generated/client.js';
import type { Reader, Scope } from '../../store/scope.js';
import { actionSchema, actionStatus, actionViews } from '../actions/views.js';
import { id, idParams } from '../frame/fields.js';
import { type Page, pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type ById, type Found, route } from '../frame/route.js';
import { makeDecision, reviewEdit } from '../orchestration/decisions.js';

type ActionView = z.input<typeof actionSchema>;

const payload = z
  .strictObject({
    subject: z
      .string()
      .trim()
      .min(1)
      .max(250)
      .regex(/^[^\r\n]*$/, 'Keep it to one line'),
    body: z.string().trim().min(1).max(50_000),
  })
  .partial()
  .describe('The edited text. The recipient cannot be changed');

async function teamOfAction({ reader, params }: ById): Promise<Found> {
  return (await isPrivateReply(reader, params.id)) ? null : scopeOfRow(reader, 'action', params.id);
}

function page(
  scope: Scope,
  query: z.output<typeof pageQuery>,
  where: Prisma.ActionWhereInput,
): Promise<Page<ActionView>> {
  return readAtOnce(scope, async (reader) => {
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listActions(reader, { ...where, id: { lt: before } }, take),
      (action) => action.id,
    );
    return { items: await actionViews(reader, items), nextCursor };
  });
}

/** With `edit`, as it would be once that was approved. */
async function receipt(reader: Reader, actionId: string, edit?: Draft): Promise<ActionView> {
  const actions = (await listActions(reader, { id: actionId })).map((action) => ({
    ...action,
    ...(edit && { edit: { ...edit } }),
  }));
  return (await actionViews(reader, actions))[0] as ActionView;
}

const approvals = route({
  endpoint: 'GET /api/v1/approvals',
  summary: 'The actions that wait, or have waited, for your decision, the newest first',
  access: 'actions.approve',
  over: 'any-team',
  query: pageQuery.extend({
    status: z.enum(['pending', 'approved', 'rejected', 'sent_back', 'expired', 'void']).optional(),
  }),
  response: pageOf(actionSchema),
  handle: ({ scope, teamIds, query }) =>
    page(scope, query, {
      teamId: { in: teamIds },
      expiresAt: { not: null },
      status: query.status === 'pending' ? 'held' : query.status,
    }),
});

const decision = route({
  endpoint: 'POST /api/v1/approvals/{id}/decision',
  summary:
    'Approves, edits and approves, rejects or sends back. A decision that comes too late gets 409, with the `outcome`',
  access: 'actions.approve',
  params: idParams,
  over: teamOfAction,
  body: z.object({
    decision: z.enum(['approve', 'reject', 'send_back']),
    version: z.int32().describe('Of the action as you saw it'),
    note: z.string().trim().max(2000).optional(),
    payload: payload.optional(),
  }),
  response: actionSchema,
  handle: async ({ services, scope, params, body }) =>
    receipt(scope, (await makeDecision(services, scope, params.id, body)).id),
});

const check = route({
  endpoint: 'POST /api/v1/approvals/{id}/check',
  summary: 'Says what an edit would make untrue, and decides nothing',
  access: 'actions.approve',
  params: idParams,
  over: teamOfAction,
  body: z.object({ payload }),
  response: z.object({ warnings: z.array(z.string()), editDistance: z.int(), intent: z.string().nullable() }),
  async handle({ scope, params, body }) {
    const action = await getAction(scope, params.id);
    const edit = await reviewEdit(scope, action, body.payload);
    const { intent } = await receipt(scope, params.id, edit?.draft);
    return { warnings: edit?.warnings ?? [], editDistance: edit?.distance ?? 0, intent };
  },
});

const actions = route({
  endpoint: 'GET /api/v1/actions',
  summary: 'All that employees have proposed, the newest first. A reply is listed with its own run alone',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery.extend({
    employeeId: id.optional(),
    runId: id.optional(),
    type: z.string().max(100).optional(),
    status: actionStatus.optional(),
  }),
  response: pageOf(actionSchema),
  handle({ scope, teamIds, query }) {
    const { employeeId, runId, type, status } = query;
    return page(scope, query, {
      teamId: { in: teamIds },
      employeeId,
      type,
      status,
      ...(runId ? { revision: { runId, run: runsOpenTo(scope.actor) } } : { NOT: { type: 'reply' } }),
    });
  },
});

const get = route({
  endpoint: 'GET /api/v1/actions/{id}',
  summary: "An action's receipt: evidence, draft, edit, approver, the gate's reasons and each delivery",
  access: 'outputs.view',
  params: idParams,
  over: teamOfAction,
  response: actionSchema,
  handle: ({ scope, params }) => readAtOnce(scope, (reader) => receipt(reader, params.id)),
});

export const approvalRoutes = [approvals, decision, check, actions, get] as const;
