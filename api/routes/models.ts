import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { refusePrivateHost } from '../../integrations/address-guard.js';
import { refuseModelSwap } from '../../store/evals/dependents.js';
import { type ListedRoute, listAllowlist } from '../../store/models/allowlist.js';
import { addConnection, removeConnection, signConnection, updateConnection } from '../../store/models/connections.js';
import { idParams } from '../frame/fields.js';
import { pageOf } from '../frame/paging.js';
import { type Exchange, type Granted, route } from '../frame/route.js';
import { anyRouteId, connectionSchema, embeds, setupSchema, signatureSchema } from '../models/schemas.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { haveDone } from '../orchestration/errands.js';
import { startEmbedding } from '../orchestration/search.js';

const managed = { access: 'keys.manage', over: 'organization' } as const;

async function find({ scope, services }: Granted & Exchange, id: string): Promise<ListedRoute> {
  const found = (await listAllowlist(scope, services.settings)).find((each) => each.id === id);
  if (!found) throw new Fault('not_found', 'There is no such model connection.');
  return found;
}

/** A change to an embedding model may leave texts to embed. */
async function afterChange(granted: Granted & Exchange, id: string): Promise<ListedRoute> {
  const found = await find(granted, id);
  if (found.embeds && found.isDefault) await startEmbedding(granted.services, granted.scope);
  return found;
}

const list = route({
  endpoint: 'GET /api/v1/models',
  summary: 'Model connections, and the allowlist. No key is ever returned',
  access: 'keys.assign',
  over: 'any-team',
  response: pageOf(connectionSchema),
  handle: async ({ scope, services }) => ({ items: await listAllowlist(scope, services.settings), nextCursor: null }),
});

const create = route({
  ...managed,
  endpoint: 'POST /api/v1/models',
  summary: 'Connect a model. With a signature, it goes on the allowlist at once',
  body: setupSchema.extend({
    options: setupSchema.shape.options.default({}),
    embeds,
    signature: signatureSchema.optional(),
  }),
  response: connectionSchema,
  status: 201,
  async handle({ body: { signature, ...setup }, ...granted }) {
    await refusePrivateHost(setup.url, true);
    const id = await addConnection(granted.scope, setup, signature);
    await dispatchDue(granted.services, granted.scope); // Tasks may have been waiting for a model.
    return afterChange(granted, id);
  },
});

const update = route({
  ...managed,
  endpoint: 'PATCH /api/v1/models/{id}',
  summary: 'Change a connection. Another address or provider voids its signature, and forgets its key',
  params: idParams,
  body: setupSchema.partial(),
  response: connectionSchema,
  async handle({ params, body, ...granted }) {
    if (body.url) await refusePrivateHost(body.url, true);
    await refuseModelSwap(granted.scope, granted.services.settings, params.id, body.model);
    await updateConnection(granted.scope, params.id, body);
    return afterChange(granted, params.id);
  },
});

const remove = route({
  ...managed,
  endpoint: 'DELETE /api/v1/models/{id}',
  summary: 'Remove a connection that no seat has, with its key',
  params: idParams,
  handle: ({ scope, params }) => removeConnection(scope, params.id),
});

const sign = route({
  ...managed,
  endpoint: 'PUT /api/v1/models/{id}/signature',
  summary: 'Put a connection on the allowlist, saying what its provider keeps',
  params: idParams,
  body: signatureSchema,
  async handle({ params, body, ...granted }) {
    await signConnection(granted.scope, params.id, body);
    await dispatchDue(granted.services, granted.scope);
    await afterChange(granted, params.id);
  },
});

const unsign = route({
  ...managed,
  endpoint: 'DELETE /api/v1/models/{id}/signature',
  summary: 'Take a connection off the allowlist. No further call goes to it, even in a run that is under way',
  params: idParams,
  handle: ({ scope, params }) => signConnection(scope, params.id, null),
});

const test = route({
  ...managed,
  endpoint: 'POST /api/v1/models/{id}/test',
  summary: "Send a fixed greeting, which holds none of the organization's data",
  params: z.object({ id: anyRouteId }),
  response: z.object({ ok: z.boolean(), message: z.string() }),
  handle: ({ scope, services, params }) => haveDone(services, scope, 'testModel', params),
});

export const modelRoutes = [list, create, update, remove, sign, unsign, test] as const;
