import { z } from 'zod';
import { OUTSIDE_CHANNELS, type OutsideChannel } from '../../domain/audiences.js';
import {
  type ChannelOutline,
  type ChannelSetup,
  isLoopback,
  mailAddress,
  slackApiUrl,
  slackAppToken,
  slackSigningSecret,
  slackToken,
  smtpUrl,
} from '../../domain/channel-setup.js';
import { findChannel, removeChannel, saveChannel } from '../../store/channels.js';
import { instant } from '../frame/fields.js';
import { pageOf } from '../frame/paging.js';
import { type Exchange, type Granted, route } from '../frame/route.js';
import { haveDone } from '../orchestration/errands.js';

const params = z.object({ channel: z.enum(OUTSIDE_CHANNELS) });

const connection = params.extend({
  origin: z.enum(['portal', 'environment', 'none']),
  host: z.string().nullable(),
  from: z.string().nullable().describe('The address that email is sent from'),
  savedAt: instant.nullable(),
});

type Request = Granted & Pick<Exchange, 'services'>;

function hostOf(setup: ChannelOutline): string {
  if (setup.channel === 'email') return setup.host;
  return setup.apiUrl ? new URL(setup.apiUrl).host : 'slack.com';
}

async function describe({ scope, services }: Request, channel: OutsideChannel): Promise<z.input<typeof connection>> {
  const { origin, setup, savedAt } = await findChannel(scope, services.settings, channel);
  const from = setup?.channel === 'email' ? setup.from : null;
  return { channel, origin, host: setup && hostOf(setup), from, savedAt };
}

async function connect(granted: Request, setup: ChannelSetup): Promise<z.input<typeof connection>> {
  await saveChannel(granted.scope, setup);
  return describe(granted, setup.channel);
}

const list = route({
  endpoint: 'GET /api/v1/channels',
  summary: 'Slack and email, and where the connection of each comes from. No credential is ever returned',
  access: 'keys.manage',
  over: 'organization',
  response: pageOf(connection),
  handle: async (granted) => ({
    items: await Promise.all(OUTSIDE_CHANNELS.map((channel) => describe(granted, channel))),
    nextCursor: null,
  }),
});

const connectSlack = route({
  endpoint: 'PUT /api/v1/channels/slack',
  summary: 'Connect Slack, or replace its credentials',
  access: 'keys.manage',
  over: 'organization',
  body: z.object({
    token: slackToken,
    appToken: slackAppToken.optional().describe('To receive in Socket Mode'),
    signingSecret: slackSigningSecret.optional().describe('To receive over HTTP'),
    apiUrl: slackApiUrl
      .refine((url) => new URL(url).protocol === 'https:' || isLoopback(new URL(url).hostname), 'must use https')
      .optional()
      .describe("Only where it is not Slack's own"),
  }),
  response: connection,
  handle: ({ body, ...granted }) => connect(granted, { channel: 'slack', ...body }),
});

const connectEmail = route({
  endpoint: 'PUT /api/v1/channels/email',
  summary: 'Connect a mail server, or replace it',
  access: 'keys.manage',
  over: 'organization',
  body: z.object({ url: smtpUrl, from: mailAddress.optional() }),
  response: connection,
  handle: ({ body, ...granted }) => connect(granted, { channel: 'email', ...body }),
});

const test = route({
  endpoint: 'POST /api/v1/channels/{channel}/test',
  summary: 'Try the connection, without sending a message',
  access: 'keys.manage',
  over: 'organization',
  params,
  response: z.object({ ok: z.boolean(), message: z.string() }),
  handle: ({ scope, services, params }) => haveDone(services, scope, 'testChannel', params),
});

const remove = route({
  endpoint: 'DELETE /api/v1/channels/{channel}',
  summary: "Forget the stored connection. The environment's applies again, if there is one",
  access: 'keys.manage',
  over: 'organization',
  params,
  handle: ({ scope, params: { channel } }) => removeChannel(scope, channel),
});

export const channelRoutes = [list, connectSlack, connectEmail, test, remove] as const;
