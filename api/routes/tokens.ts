import { z } from 'zod';
import { can, DEPLOYMENT } from '../../domain/access.js';
import { createToken, listTokens, revokeToken } from '../../store/people/tokens.js';
import { id, idParams, instant, name, named } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { type Granted, route } from '../frame/route.js';

const token = named.extend({
  hint: z.string().describe('Its last four characters'),
  forAssistant: z.boolean().describe('It opens `POST /mcp` and no other route'),
  createdAt: instant,
  lastUsedAt: instant.nullable(),
});

/** Whose tokens the caller is kept to. Nobody's, for those who manage accounts. */
function holder({ caller, organization }: Granted): string | undefined {
  return can(caller.grants, 'accounts.manage', { path: [DEPLOYMENT, organization.id] }) ? undefined : caller.user.id;
}

const list = route({
  endpoint: 'GET /api/v1/tokens',
  summary: "Your API tokens. An owner sees everybody's",
  access: 'own_tokens.manage',
  over: 'any-team',
  query: pageQuery,
  response: pageOf(token.extend({ user: named })),
  handle: ({ query, ...granted }) =>
    paginate(
      query,
      id,
      (after, take) => listTokens(granted.scope, { userId: holder(granted), after, take }),
      (row) => row.id,
    ),
});

const create = route({
  endpoint: 'POST /api/v1/tokens',
  summary: 'Make an API token that acts as you in this organization',
  access: 'own_tokens.manage',
  over: 'any-team',
  body: z.object({ name, forAssistant: token.shape.forAssistant.default(false) }),
  status: 201,
  response: token.extend({ secret: z.string().describe('Shown this once') }),
  handle: ({ scope, caller, body }) => createToken(scope, caller.user.id, body.name, body.forAssistant),
});

const revoke = route({
  endpoint: 'DELETE /api/v1/tokens/{id}',
  summary: "Revoke an API token of yours. An owner may revoke anybody's",
  access: 'own_tokens.manage',
  over: 'any-team',
  params: idParams,
  handle: ({ params, ...granted }) => revokeToken(granted.scope, params.id, holder(granted)),
});

export const tokenRoutes = [list, create, revoke];
