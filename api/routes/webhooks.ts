import { z } from 'zod';
import { listDeliveries } from '../../store/actions/listing.js';
import { withAddress } from '../../store/webhooks/address.js';
import { addWebhook, editWebhook, getWebhook, queueTest, removeWebhook } from '../../store/webhooks/endpoints.js';
import { listWebhooks, scopeOfWebhook } from '../../store/webhooks/listing.js';
import { eventOf } from '../../store/webhooks/sending.js';
import { deliveryView } from '../actions/views.js';
import { id, idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { haveDone } from '../orchestration/errands.js';
import { checkAddress, eventDeliverySchema, issuedSecret, webhookFields, webhookSchema } from '../webhooks/fields.js';

const OWNERS = { access: 'organization.manage', over: 'organization' } as const;

const list = route({
  endpoint: 'GET /api/v1/webhooks',
  summary: 'The endpoints that are told of events, and how each is doing',
  ...OWNERS,
  response: pageOf(webhookSchema),
  async handle({ scope }) {
    const items = await Promise.all((await listWebhooks(scope)).map((webhook) => withAddress(scope, webhook)));
    return { items, nextCursor: null };
  },
});

const add = route({
  endpoint: 'POST /api/v1/webhooks',
  summary: 'Adds an endpoint, and gives its signing secret',
  ...OWNERS,
  body: webhookFields.partial().required({ name: true, url: true, events: true }),
  response: webhookSchema.extend(issuedSecret.shape),
  status: 201,
  async handle({ scope, caller, body }) {
    const fields = { allowPrivate: false, dropsRepeats: false, paused: false, ...body };
    await checkAddress(caller, fields);
    return { ...(await addWebhook(scope, fields)), failing: false, waiting: 0, failed: 0 };
  },
});

const edit = route({
  endpoint: 'PATCH /api/v1/webhooks/{id}',
  summary: 'Changes, pauses or resumes an endpoint. A new address is not a private one unless that is allowed anew',
  ...OWNERS,
  params: idParams,
  body: webhookFields.partial(),
  async handle({ services, scope, caller, params, body }) {
    const current = await getWebhook(scope, params.id);
    const { url = current.url, allowPrivate = current.allowPrivate && url === current.url, ...rest } = body;
    // The two are saved together or not at all, so that no race pairs one's address with another's allowance.
    const address = (url !== current.url || allowPrivate !== current.allowPrivate) && { url, allowPrivate };
    if (address) await checkAddress(caller, address);
    await editWebhook(scope, params.id, { ...rest, ...address });
    await dispatchDue(services, scope);
  },
});

const remove = route({
  endpoint: 'DELETE /api/v1/webhooks/{id}',
  summary: 'Removes an endpoint, and cancels what it has not been sent',
  ...OWNERS,
  params: idParams,
  handle: ({ scope, params }) => removeWebhook(scope, params.id),
});

const rotate = route({
  endpoint: 'POST /api/v1/webhooks/{id}/secret',
  summary: "Replaces an endpoint's signing secret",
  ...OWNERS,
  params: idParams,
  body: z.strictObject({ overlap: z.boolean().default(true).describe('The old one signs too, for 24 hours') }),
  response: issuedSecret,
  handle: async ({ scope, services, params, body }) => ({
    secret: await haveDone(services, scope, 'rotateWebhookSecret', { ...params, ...body }),
  }),
});

const test = route({
  endpoint: 'POST /api/v1/webhooks/{id}/test',
  summary: 'Sends a test event, the way that any other goes',
  ...OWNERS,
  params: idParams,
  response: z.object({ deliveryId: id }),
  status: 202,
  async handle({ services, scope, params }) {
    const deliveryId = await queueTest(scope, params.id);
    await dispatchDue(services, scope);
    return { deliveryId };
  },
});

const deliveries = route({
  endpoint: 'GET /api/v1/webhooks/{id}/deliveries',
  summary: "An endpoint's deliveries, the newest first. They outlast its removal",
  access: OWNERS.access,
  over: ({ reader, params }) => scopeOfWebhook(reader, params.id),
  params: idParams,
  query: pageQuery,
  response: pageOf(eventDeliverySchema),
  async handle({ scope, params, query }) {
    const { items, nextCursor } = await paginate(
      query,
      id,
      (before, take) => listDeliveries(scope, { webhookId: params.id, id: { lt: before } }, take),
      (row) => row.id,
    );
    return { items: items.map((row) => ({ ...deliveryView(row), event: eventOf(row) })), nextCursor };
  },
});

export const webhookRoutes = [list, add, edit, remove, rotate, test, deliveries] as const;
