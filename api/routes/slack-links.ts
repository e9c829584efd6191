import { z } from 'zod';
import { transportsOf } from '../../domain/channel-setup.js';
import { findChannel } from '../../store/channels.js';
import { issueCode, listLinks, unlink } from '../../store/slack/links.js';
import { id, idParams, instant, named } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';

const link = z.object({
  user: named,
  member: z.string().nullable().describe("Slack's id of the person"),
  memberName: z.string().nullable(),
  linkedAt: instant.nullable(),
});

const own = route({
  endpoint: 'GET /api/v1/me/slack',
  summary: 'Who you are in Slack',
  access: 'own_tokens.manage',
  over: 'any-team',
  response: z.object({ listening: z.boolean().describe('Whether Slack can reach Cadre'), link: link.nullable() }),
  handle: async ({ scope, services, caller }) => ({
    listening: transportsOf((await findChannel(scope, services.settings, 'slack')).setup).length > 0,
    link: (await listLinks(scope, caller.user.id))[0] ?? null,
  }),
});

const code = route({
  endpoint: 'POST /api/v1/me/slack/code',
  summary: 'A one-time code. Whoever sends it to Cadre in Slack acts there as you',
  access: 'own_tokens.manage',
  over: 'any-team',
  status: 201,
  response: z.object({ code: z.string(), expiresAt: instant }),
  handle: ({ scope, caller }) => issueCode(scope, caller.user.id),
});

const removeOwn = route({
  endpoint: 'DELETE /api/v1/me/slack',
  summary: 'End your link to Slack',
  access: 'own_tokens.manage',
  over: 'any-team',
  handle: ({ scope, caller }) => unlink(scope, caller.user.id),
});

const list = route({
  endpoint: 'GET /api/v1/slack/links',
  summary: 'The people who have linked Slack',
  access: 'accounts.manage',
  over: 'organization',
  query: pageQuery,
  response: pageOf(link),
  handle: ({ scope, query }) =>
    paginate(
      query,
      id,
      async (after = '') => (await listLinks(scope)).filter(({ userId }) => userId > after),
      ({ userId }) => userId,
    ),
});

const remove = route({
  endpoint: 'DELETE /api/v1/slack/links/{id}',
  summary: "End a person's link to Slack",
  access: 'accounts.manage',
  over: 'organization',
  params: idParams,
  handle: ({ scope, params }) => unlink(scope, params.id),
});

export const slackLinkRoutes = [own, code, removeOwn, list, remove] as const;
