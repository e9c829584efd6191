import { z } from 'zod';
import { can, DEPLOYMENT } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { EVENT_TYPES } from '../../domain/webhooks/events.js';
import { refusePrivateHost } from '../../integrations/address-guard.js';
import { deliverySchema } from '../actions/views.js';
import type { Caller } from '../frame/caller.js';
import { id, instant, name } from '../frame/fields.js';

export const webhookFields = z.strictObject({
  name,
  url: z
    .url({ protocol: /^https?$/, error: 'Give an address such as https://example.com/hooks/cadre' })
    .max(2000)
    .regex(/^\w+:\/\/[^/?#@\\]+(?:[/?]\S*)?$/, 'Leave out any user name, password and spaces'),
  events: z.array(z.enum(EVENT_TYPES)).min(1, 'Choose at least one event').max(EVENT_TYPES.length),
  allowPrivate: z.boolean().describe('It may be a private address, or plain HTTP. Only a platform admin sets this'),
  dropsRepeats: z.boolean().describe('Its receiver ignores an id that it has seen, so a cut-off send is repeated'),
  paused: z.boolean().describe('Its events wait, and go when it is resumed'),
});

export const webhookSchema = z
  .object({
    ...webhookFields.shape,
    id,
    url: z.string(),
    events: z.array(z.string()),
    overlapEndsAt: instant.nullable().describe('Until then, the secret before the present one signs too'),
    failing: z.boolean().describe('Its last attempt failed'),
    waiting: z.int().describe('Events that are on their way'),
    failed: z.int().describe('Dead letters and unknown sends'),
    createdAt: instant,
  })
  .meta({ id: 'Webhook' });

export const issuedSecret = z.object({ secret: z.string().describe('Shown this once') });

export const eventDeliverySchema = z.object({
  ...deliverySchema.shape,
  event: z.object({ id, type: z.string(), data: z.record(z.string(), z.unknown()), path: z.string() }),
});

export async function checkAddress(
  caller: Caller,
  { url, allowPrivate }: { url: string; allowPrivate: boolean },
): Promise<void> {
  if (allowPrivate) {
    if (can(caller.grants, 'deployment.manage', { path: [DEPLOYMENT] })) return refusePrivateHost(url, true);
    throw new Fault('forbidden', 'Only a platform admin may allow a private address, signed in to the portal.');
  }
  await refusePrivateHost(url);
  if (new URL(url).protocol !== 'https:') throw new Fault('invalid', 'Use an https address, since events hold names.');
}
