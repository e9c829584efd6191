import { z } from 'zod';
import { AUDIENCES, OUTSIDE_CHANNELS } from '../../domain/audiences.js';
import { addRecipient, listRecipients, removeRecipient } from '../../store/recipients.js';
import { email, id, idParams, name } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';

const audience = z.enum(AUDIENCES);

const recipient = z.object({
  id,
  audience,
  channel: z.enum(OUTSIDE_CHANNELS),
  address: z.string(),
  category: z.string().nullable(),
});

/** A name can pass to another channel or person. An id cannot. */
const slackId = z
  .string()
  .trim()
  .regex(/^[CDGUW][A-Z\d]{1,30}$/, "Give a channel's or a member's id, such as C0123456789, not a name");

const placement = z.object({
  audience,
  category: name.nullable().default(null).describe('For a lead, the scorecard category that they answer for'),
});

const list = route({
  endpoint: 'GET /api/v1/recipients',
  summary: 'The allowlist: every colleague and channel that an employee may write to',
  access: 'organization.manage',
  over: 'organization',
  query: pageQuery,
  response: pageOf(recipient),
  handle: ({ scope, query }) =>
    paginate(
      query,
      id,
      async (after = '') => (await listRecipients(scope)).filter((row) => row.id > after),
      (row) => row.id,
    ),
});

const add = route({
  endpoint: 'POST /api/v1/recipients',
  summary: 'Put an address on the allowlist. One that is there already is returned as it is',
  access: 'organization.manage',
  over: 'organization',
  body: z
    .discriminatedUnion('channel', [
      placement.extend({ channel: z.literal('slack'), address: slackId }),
      placement.extend({ channel: z.literal('email'), address: email }),
    ])
    .refine((given) => given.audience === 'lead' || given.category === null, {
      path: ['category'],
      error: 'Only a lead has a category',
    }),
  status: 201,
  response: recipient,
  handle: ({ scope, body }) => addRecipient(scope, body),
});

const remove = route({
  endpoint: 'DELETE /api/v1/recipients/{id}',
  summary: 'Take an address off the allowlist',
  access: 'organization.manage',
  over: 'organization',
  params: idParams,
  handle: ({ scope, params }) => removeRecipient(scope, params.id),
});

export const recipientRoutes = [list, add, remove] as const;
