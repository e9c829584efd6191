import type { Agent } from 'undici';
import { guardedAgent } from '../../outbound.js';

const LARGEST_REPLY_BYTES = 2_000_000;

/** Node's own fetch gives up on a reply after five minutes, which a model on a CPU may need. The caller's signal ends it. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: LARGEST_REPLY_BYTES };
let dispatcher: Promise<Agent> | undefined;

/** Follows no redirect and unpacks nothing, so a key stays with its host and the size limit holds. */
export async function post(
  url: string,
  headers: Record<string, string>,
  body: string,
  signal: AbortSignal,
): Promise<Response> {
  const { request } = await import('undici'); // Not at start-up, which it would slow.
  dispatcher ??= guardedAgent(true, PATIENT);
  const reply = await request(url, { method: 'POST', headers, body, signal, dispatcher: await dispatcher });
  const text = await reply.body.text();
  const pairs = Object.entries(reply.headers).map(([name, value]): [string, string] => [name, `${value}`]);
  return new Response(text || null, { status: reply.statusCode, headers: pairs });
}
