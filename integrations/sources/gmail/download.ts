import { z } from 'zod';
import { Fault } from '../../../domain/errors.js';
import { requestFile } from '../live/download.js';
import type { Http } from '../live/http.js';
import { COST } from './api.js';
import { sentSchema } from './mail.js';
import { NAME } from './settings.js';

const ENVELOPE_BYTES = 4096;

/** An attachment's id changes from fetch to fetch, so it is looked up anew by its part, which does not. */
export async function downloadPart(http: Http, id: string, partId: string, maxBytes: number): Promise<Uint8Array> {
  const whole = await requestFile(NAME, http, `messages/${id}`, { query: { format: 'full' }, cost: COST.full });
  const body = whole.json(sentSchema).payload.find((part) => part.partId === partId && part.filename)?.body;
  if (!body) throw new Fault('not_found', `${NAME} no longer has the file.`);
  if ((body.size ?? 0) > maxBytes) throw new Fault('invalid', `It is over ${maxBytes.toLocaleString('en')} bytes.`);
  if (!body.attachmentId) return Buffer.from(body.data ?? '', 'base64url');

  const reply = await requestFile(NAME, http, `messages/${id}/attachments/${encodeURIComponent(body.attachmentId)}`, {
    cost: COST.attachment,
    maxBytes: Math.ceil((maxBytes * 4) / 3) + ENVELOPE_BYTES,
  });
  return Buffer.from(reply.json(z.object({ data: z.string() })).data, 'base64url');
}
