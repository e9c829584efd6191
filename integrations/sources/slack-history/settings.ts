import { z } from 'zod';
import { cleanText } from '../exports/cells/text.js';
import { serviceUrl, tokenText } from '../live/fields.js';

export const NAME = 'Slack';
const MOST_CHANNELS = 100;

export interface Channel {
  id: string;
  /** Empty where the text names none. */
  client: string;
}

/** A comma parts two channels only before an id, since a client's name may hold one. */
export function channelsIn(text: string): Channel[] {
  return text.split(/[,;\n]\s*(?=[CG](?=[A-Z]*\d)[A-Z\d]{6,}\b)/).map((pair) => {
    const [, id = '', client = ''] = /^([CG][A-Z\d]{6,})\s*[=:]([^=]*)$/.exec(pair.trim()) ?? [];
    return { id, client: cleanText(client).replace(/[,;]$/, '') };
  });
}

export const configSchema = z.strictObject({
  channels: z
    .string()
    .trim()
    .max(20_000)
    .refine(
      (text) => channelsIn(text).every(({ client }) => client),
      'must give each channel ID its client, such as C0123ABCD = Acme, C0456EFGH = Globex',
    )
    .refine((text) => {
      const ids = channelsIn(text).map(({ id }) => id);
      return ids.length <= MOST_CHANNELS && new Set(ids).size === ids.length;
    }, `must name each channel once, and at most ${MOST_CHANNELS}`)
    .meta({ title: "Clients' channels", description: 'Such as C0123ABCD = Acme, C0456EFGH = Globex' }),
  ourGuests: z
    .array(
      z
        .string()
        .trim()
        .regex(/^[UW][A-Z\d]{2,}$/, 'must be a member ID, such as U0123ABCD'),
    )
    .max(200)
    .default([])
    .meta({ title: 'Guests who answer for you', description: 'Member IDs, of contractors say.', advanced: true }),
  apiUrl: serviceUrl.default('https://slack.com/api').meta({ title: 'API address', advanced: true }),
  filesUrl: serviceUrl.default('https://files.slack.com').meta({ title: 'Address of files', advanced: true }),
});

export const secretSchema = z.strictObject({
  token: tokenText.meta({ title: 'Bot token', description: 'Of your own Slack app. It begins with xoxb-.' }),
});

export const scopeSchema = z.strictObject({
  clients: z
    .array(z.string().trim().min(1).max(300))
    .max(MOST_CHANNELS)
    .default([])
    .meta({ title: 'Clients', description: 'As the connection names them. Leave it empty for all.' }),
  days: z.int().min(7).max(90).default(30).meta({ title: 'Days of messages', advanced: true }),
});

export type Config = z.infer<typeof configSchema>;
export type Secret = z.infer<typeof secretSchema>;
export type Scope = z.infer<typeof scopeSchema>;
