import addressparser from 'nodemailer/lib/addressparser';
import { decode } from 'saxen';
import { z } from 'zod';
import { cleanText } from '../exports/cells/text.js';
import { gmailId } from './api.js';

/** An image in the text that is smaller than this is a logo in a signature. */
const LOGO_BYTES = 20_000;
const LONGEST_HEADER = 20_000;

const partSchema = z.object({
  partId: z.string().default(''),
  mimeType: z.string().default(''),
  filename: z.string().default(''),
  headers: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
  body: z.object({ size: z.number(), attachmentId: z.string(), data: z.string() }).partial().default({}),
  parts: z.array(z.unknown()).default([]),
});

type Part = z.infer<typeof partSchema>;

/** A list and no recursion, since whoever sends a mail decides how deep its parts are nested. */
const partsSchema = z.unknown().transform((payload, context) => {
  const parts: Part[] = [];
  const pending = [payload];
  for (const each of pending) {
    const part = partSchema.safeParse(each).data;
    if (!part) context.addIssue('must be a part of a mail');
    else parts.push(part);
    for (const child of part?.parts ?? []) pending.push(child);
  }
  return parts as [Part, ...Part[]];
});

export const sentSchema = z.object({
  id: gmailId,
  labelIds: z.array(z.string()).default([]),
  snippet: z.string().default(''),
  /** The Date header is whatever the sender's clock said. */
  internalDate: z.string().regex(/^\d{1,14}$/),
  payload: partsSchema,
});

/** All that is kept of a mail. */
export const mailSchema = z.object({
  id: z.string(),
  at: z.number(),
  sent: z.boolean(),
  from: z.string(),
  to: z.array(z.string()),
  automatic: z.boolean(),
  subject: z.string().nullable(),
  text: z.string(),
  files: z.array(z.object({ partId: z.string(), name: z.string(), type: z.string(), bytes: z.number().nullable() })),
});

export type Mail = z.infer<typeof mailSchema>;

function headerOf({ headers }: Part, wanted: string): string {
  const values = headers.flatMap(({ name, value }) => (name.toLowerCase() === wanted ? value : []));
  return values.join(', ').slice(0, LONGEST_HEADER);
}

function addressesIn(header: string): string[] {
  return addressparser(header, { flatten: true })
    .map(({ address }) => cleanText(address).toLowerCase())
    .filter((address) => /^\S+@\S+$/.test(address));
}

/** A Google Group, such as accounts@, gives a client's own mail the headers of a newsletter. */
function isAutomatic(top: Part, from: string): boolean {
  const header = (name: string): string => headerOf(top, name);
  return (
    /^auto/i.test(header('auto-submitted')) ||
    /bulk|junk|auto_reply/i.test(header('precedence')) ||
    Boolean(header('x-autoreply') || header('x-autorespond')) ||
    Boolean((header('list-unsubscribe') || header('list-id')) && !header('x-google-group-id')) ||
    top.mimeType === 'multipart/report' ||
    header('sender').includes('calendar-notification@google.com') ||
    /^(mailer-daemon|postmaster|(do[-_.]?not|no)[-_.]?reply)\b/.test(from)
  );
}

function isFile(part: Part): boolean {
  const inline = part.mimeType.startsWith('image/') && /^inline/i.test(headerOf(part, 'content-disposition'));
  return part.filename !== '' && !(inline && (part.body.size ?? 0) < LOGO_BYTES);
}

/** The snippet is the text's first words, whatever its format and charset. It may run on into the mail it quotes. */
function ownWords(snippet: string): string {
  return cleanText(decode(snippet))
    .replace(/(?: On (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .*(?:wrote:|@)| From: .*@| -{2,} ?Original Message| -- ).*$/, '')
    .trim();
}

export function mailOf({ id, labelIds, snippet, internalDate, payload }: z.infer<typeof sentSchema>): Mail {
  const [top] = payload;
  const header = (name: string): string => headerOf(top, name);
  // A Google Group may put its own address in From.
  const [from = ''] = addressesIn((header('x-google-group-id') && header('x-original-sender')) || header('from'));
  return {
    id,
    at: Number(internalDate),
    sent: labelIds.includes('SENT'),
    from,
    to: [...new Set(['to', 'cc', 'bcc'].map(header).flatMap(addressesIn))],
    automatic: isAutomatic(top, from),
    subject: cleanText(header('subject')) || null,
    text: ownWords(snippet),
    files: payload.filter(isFile).map(({ partId, filename, mimeType, body }) => ({
      partId,
      name: cleanText(filename),
      type: cleanText(mimeType),
      bytes: body.size ?? null,
    })),
  };
}
