import { z } from 'zod';
import { listHandoffs, type StoredHandoff, WAITING } from '../../store/board/details.js';
import { decideHandoff } from '../../store/board/handoffs.js';
import { teamNamed } from '../board/places.js';
import { handoffSchema } from '../board/schemas.js';
import { handoffView } from '../board/views.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { dispatch } from '../orchestration/dispatch.js';

const list = route({
  endpoint: 'GET /api/v1/handoffs',
  summary: 'Work that has been handed to your teams, the newest first',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery.extend({
    teamId: id.optional().describe('The receiving team'),
    waiting: z.enum(['true', 'false']).optional().describe('Only those in triage or stopped by a guard'),
  }),
  response: pageOf(handoffSchema),
  async handle({ scope, query, ...granted }) {
    const teamIds = query.teamId ? [teamNamed(granted, query.teamId).id] : granted.teamIds;
    const where = { teamId: { in: teamIds }, ...(query.waiting === 'true' && WAITING) };
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listHandoffs(scope, { ...where, id: { lt: before } }, take),
      (handoff) => handoff.id,
    );
    return { items: items.map(handoffView), nextCursor };
  },
});

const decision = route({
  endpoint: 'POST /api/v1/handoffs/{id}/decision',
  summary: 'Accepts or declines a handoff that is in triage or was stopped. A second decision gets 409',
  access: 'actions.approve',
  params: idParams,
  over: async ({ reader, params }) => (await listHandoffs(reader, params))[0],
  body: z.object({ decision: z.enum(['accept', 'decline']), note: z.string().trim().max(2000).optional() }),
  response: handoffSchema,
  async handle({ scope, services, params, body }) {
    await decideHandoff(scope, params.id, body.decision, body.note);
    const [handoff] = await listHandoffs(scope, params);
    await dispatch(services, { organizationId: scope.organizationId, handoffs: [params.id] });
    return handoffView(handoff as StoredHandoff);
  },
});

export const handoffRoutes = [list, decision] as const;
