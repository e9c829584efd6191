import { z } from 'zod';
import { Fault } from '../../../domain/errors.js';
import { SourceFailure } from '../../../domain/sources.js';
import type { Call, Http } from './http.js';
import type { Reply } from './reply.js';

/** What a source keeps of a file between reads. Each adds what it needs to fetch one. */
export const keptFile = z.object({
  id: z.string(),
  name: z.string(),
  type: z.string().nullable(),
  bytes: z.number().nullable(),
});

/** One request for an attachment. A missing permission may be granted later, so it must not skip the file for good. */
export async function requestFile(service: string, http: Http, target: string, call: Call): Promise<Reply> {
  const denied = new Fault('unavailable', `${service} did not give the file. Check the account's permissions.`);
  const reply = await http(target, { ...call, expect: [403, 404, 410] }).catch((error: Error) => {
    throw error instanceof SourceFailure && error.failure === 'dead' ? denied : error;
  });
  if (reply.status === 403) throw denied;
  if (reply.status > 403) throw new Fault('not_found', `${service} no longer has the file.`);
  return reply;
}

/** The bytes of a file, unless a sign-in page came in its place. */
export async function downloadFile(
  service: string,
  http: Http,
  target: string,
  { declaredType, ...call }: Call & { declaredType: string | null },
): Promise<Uint8Array> {
  const { headers, bytes } = await requestFile(service, http, target, { ...call, headers: { Accept: '*/*' } });
  if (declaredType !== 'text/html' && headers.get('Content-Type')?.startsWith('text/html'))
    throw new Fault('unavailable', `${service} sent its sign-in page for the file. Check the token's permissions.`);
  return bytes;
}
