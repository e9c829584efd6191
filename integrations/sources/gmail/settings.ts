import { z } from 'zod';
import { serviceUrl } from '../live/fields.js';

export const NAME = 'Gmail';
export const READ_ONLY = 'https://www.googleapis.com/auth/gmail.readonly';
export const TOKEN_URL = 'https://oauth2.googleapis.com/token';

export const baseUrl = serviceUrl
  .default('https://gmail.googleapis.com')
  .meta({ title: 'API address', advanced: true });

export const scopeSchema = z.strictObject({
  labels: z.array(z.string().trim().min(1).max(225)).max(20).default([]).meta({
    title: 'Labels',
    description: 'Only mail with one of these, and what was sent to its senders. Leave it empty for all.',
  }),
  days: z.int().min(7).max(90).default(30).meta({ title: 'Days of mail', advanced: true }),
});

export type Scope = z.infer<typeof scopeSchema>;
