import { z } from 'zod';
import { OUTSIDE_CHANNELS } from '../../domain/audiences.js';
import { RESOLUTIONS, replayDeadLetters, resolveDelivery } from '../../store/actions/dead-letters.js';
import { listDeliveries, scopeOfRow } from '../../store/actions/listing.js';
import { deliverySchema, deliveryStatus, deliveryView } from '../actions/views.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type Granted, route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';

/** Null stands for what belongs to no team, which only a role over the whole organization reaches. */
function reachOf({ teamIds, scopeIds, organization }: Granted): (string | null)[] {
  return scopeIds.includes(organization.id) ? [...teamIds, null] : teamIds;
}

const list = route({
  endpoint: 'GET /api/v1/deliveries',
  summary: 'Deliveries, the newest first',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery.extend({ actionId: id.optional(), status: deliveryStatus.optional() }),
  response: pageOf(deliverySchema),
  async handle(request) {
    const { scope, query } = request;
    const where = {
      actionId: query.actionId,
      status: query.status,
      OR: reachOf(request).map((teamId) => ({ teamId })),
    };
    const page = await paginate(
      query,
      id,
      (before, take) => listDeliveries(scope, { ...where, id: { lt: before } }, take),
      (row) => row.id,
    );
    return { ...page, items: page.items.map(deliveryView) };
  },
});

const resolve = route({
  endpoint: 'POST /api/v1/deliveries/{id}/resolution',
  summary: 'Settles a delivery that is unknown, dead or not sent',
  access: 'actions.approve',
  params: idParams,
  over: ({ reader, params }) => scopeOfRow(reader, 'delivery', params.id),
  body: z.object({ resolution: z.enum(RESOLUTIONS) }),
  async handle({ services, scope, params, body }) {
    await resolveDelivery(scope, params.id, body.resolution);
    await dispatchDue(services, scope);
  },
});

const replay = route({
  endpoint: 'POST /api/v1/dead-letters/replay',
  summary: 'Sends dead letters again: those of one action, webhook or channel, since a time, or all that are yours',
  access: 'actions.approve',
  over: 'any-team',
  body: z
    .strictObject({
      actionId: id,
      webhookId: id,
      channel: z.enum([...OUTSIDE_CHANNELS, 'webhook']),
      since: z.iso.datetime({ offset: true }),
    })
    .partial(),
  response: z.object({ replayed: z.int() }),
  async handle(request) {
    const { services, scope, body } = request;
    const replayed = await replayDeadLetters(scope, {
      ...body,
      teamIds: reachOf(request),
      since: body.since ? new Date(body.since) : undefined,
    });
    await dispatchDue(services, scope);
    return { replayed };
  },
});

export const deliveryRoutes = [list, resolve, replay] as const;
