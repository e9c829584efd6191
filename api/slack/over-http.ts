import { isValidSlackRequest } from '@slack/bolt';
import type { Context } from 'hono';
import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { listSlackApps } from '../../store/channels.js';
import type { Services } from '../services.js';
import { RecordingApp } from './bolt.js';

const WINDOW_SECONDS = 5 * 60;

const nothing = async (): Promise<void> => {};
const apps = new WeakMap<Services, RecordingApp>();

const challengeBody = z.object({ type: z.literal('url_verification'), challenge: z.string() });

/** As much as Bolt takes for granted. */
const boltBody = z.union([
  z.looseObject({ type: z.literal('event_callback'), event: z.looseObject({ type: z.string() }) }),
  z.looseObject({
    type: z.literal('block_actions'),
    user: z.looseObject({}),
    actions: z.array(z.looseObject({})).min(1),
  }),
]);

/** The organization whose signing secret signed the request. */
async function signerOf(c: Context, services: Services, body: string): Promise<string> {
  const timestamp = Number(c.req.header('X-Slack-Request-Timestamp'));
  // Bolt refuses only what is too old, and a request from the future could be replayed until then.
  if (!(Math.abs(Date.now() / 1000 - timestamp) <= WINDOW_SECONDS))
    throw new Fault(
      'unauthenticated',
      "The request's timestamp is missing, or over five minutes from this server's clock.",
    );
  const headers = {
    'x-slack-signature': c.req.header('X-Slack-Signature') ?? '',
    'x-slack-request-timestamp': timestamp,
  };
  const signer = (await listSlackApps(services, services.settings)).find(
    ({ setup: { signingSecret } }) => signingSecret && isValidSlackRequest({ signingSecret, body, headers }),
  );
  if (!signer) throw new Fault('unauthenticated', 'The signature matches no signing secret that Cadre has been given.');
  return signer.organizationId;
}

/** An event comes as JSON, and a click as a form with JSON in one field. */
function parseBody(c: Context, text: string): unknown {
  const isForm = c.req.header('Content-Type')?.startsWith('application/x-www-form-urlencoded');
  try {
    return JSON.parse(isForm ? (new URLSearchParams(text).get('payload') ?? '{}') : text);
  } catch (cause) {
    throw new Fault('invalid', 'The body is not well-formed JSON.', { cause });
  }
}

/** The reply is the acknowledgement. */
export async function receiveOverHttp(c: Context, services: Services): Promise<Response> {
  const text = await c.req.text();
  const organizationId = await signerOf(c, services, text);
  const given = parseBody(c, text);
  const challenge = challengeBody.safeParse(given).data?.challenge;
  if (challenge !== undefined) return Response.json({ challenge });

  const app = apps.get(services) ?? new RecordingApp(services, { init: nothing, start: nothing, stop: nothing });
  apps.set(services, app);
  const { data: body } = boltBody.safeParse(given);
  if (body) await app.processEvent({ body, ack: nothing, customProperties: { organizationId } });
  return new Response(null);
}
