import { z } from 'zod';
import { slackChannelId, transportsOf } from '../../domain/channel-setup.js';
import { Fault } from '../../domain/errors.js';
import { findChannel } from '../../store/channels.js';
import { clearChannel, listCleared, removeClearance } from '../../store/slack/cleared-channels.js';
import { lastHeardAt } from '../../store/slack/events.js';
import { id, instant } from '../frame/fields.js';
import { limitBody } from '../frame/input.js';
import { route } from '../frame/route.js';
import { haveDone } from '../orchestration/errands.js';
import { appManifest } from '../slack/manifest.js';

const params = z.object({ channel: z.string().max(100) });

const events = route({
  endpoint: 'POST /slack/events',
  summary: "Slack's events and button clicks, signed with an organization's signing secret",
  access: 'public',
  response: 'application/json',
  async handle({ c, services }) {
    await limitBody(c);
    return (await import('../slack/over-http.js')).receiveOverHttp(c, services);
  },
});

const status = route({
  endpoint: 'GET /api/v1/slack',
  summary: 'How Slack reaches Cadre, and the channels that are cleared for financial data',
  access: 'organization.manage',
  over: 'organization',
  response: z.object({
    transports: z.array(z.enum(['socket', 'http'])).describe('Empty while Cadre can only send'),
    requestUrl: z.string(),
    lastHeardAt: instant.nullable(),
    channels: z.array(
      params.extend({
        name: z.string().nullable(),
        employeeId: id.nullable(),
        origin: z.enum(['portal', 'environment']),
      }),
    ),
  }),
  async handle({ scope, services }) {
    const { setup } = await findChannel(scope, services.settings, 'slack');
    return {
      transports: transportsOf(setup),
      requestUrl: `${services.baseUrl()}/slack/events`,
      lastHeardAt: await lastHeardAt(scope),
      channels: await listCleared(scope, services.settings),
    };
  },
});

const manifest = route({
  endpoint: 'GET /api/v1/slack/manifest',
  summary: "The manifest from which Slack makes Cadre's app",
  access: 'organization.manage',
  over: 'organization',
  query: z.object({ transport: z.enum(['socket', 'http']).default('socket') }),
  response: 'application/yaml',
  async handle({ services, query: { transport } }) {
    const headers = {
      'Content-Type': 'application/yaml',
      'Content-Disposition': `attachment; filename="cadre-slack-${transport}.yaml"`,
    };
    const requestUrl = transport === 'http' ? `${services.baseUrl()}/slack/events` : undefined;
    return new Response(await appManifest(requestUrl), { headers });
  },
});

const clear = route({
  endpoint: 'POST /api/v1/slack/channels',
  summary: 'Clear a channel for financial data: any full member is answered there, for all in it to read',
  access: 'organization.manage',
  over: 'organization',
  body: z.object({
    channel: z.string().trim().pipe(slackChannelId),
    employeeId: id.nullable().default(null).describe('Who answers there, unless a message names another'),
  }),
  async handle({ scope, services, body }) {
    const found = await haveDone(services, scope, 'findSlackChannel', body);
    if (!found)
      throw new Fault(
        'invalid',
        'Slack does not show Cadre that channel. Check the id, invite the app, and test the connection.',
      );
    if (found.shared)
      throw new Fault('conflict', 'That channel is shared with another workspace, so it cannot hold financial data.');
    await clearChannel(scope, { ...body, name: found.name ?? null });
  },
});

const remove = route({
  endpoint: 'DELETE /api/v1/slack/channels/{channel}',
  summary: "Take back a channel's clearance",
  access: 'organization.manage',
  over: 'organization',
  params,
  handle: ({ scope, params: { channel } }) => removeClearance(scope, channel),
});

export const slackRoutes = [events, status, manifest, clear, remove] as const;
