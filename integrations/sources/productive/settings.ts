import { z } from 'zod';
import { serviceUrl, tokenText } from '../live/fields.js';

const names = z.array(z.string().trim().min(1).max(300)).max(500).default([]);

export const configSchema = z.strictObject({
  organizationId: z
    .string()
    .trim()
    .regex(/^\d{1,20}$/, 'must be the number alone')
    .meta({ title: 'Organization ID', description: 'Settings > API integrations' }),
  notDelivery: names.meta({
    title: 'People who do no client work',
    description: 'Names or email addresses. They are left out of utilization. Write "nobody" if everybody does.',
  }),
  baseUrl: serviceUrl.default('https://api.productive.io/api/v2').meta({ title: 'API address', advanced: true }),
  filesUrl: serviceUrl.default('https://files.productive.io').meta({ title: 'Address of files', advanced: true }),
});

export const secretSchema = z.strictObject({
  token: tokenText.meta({ title: 'API token', description: "Read-only, of somebody who sees everyone's time" }),
});

export const scopeSchema = z.strictObject({
  projects: names.meta({ title: 'Projects or clients', description: 'By name. Leave it empty for all.' }),
  files: z.boolean().default(false).meta({
    title: 'Read attachments',
    description: "Every file that the token can see, those on people's records too.",
  }),
  // The default reaches the start of the last three closed months.
  days: z.int().min(35).max(1100).default(125).meta({ title: 'Days of time entries', advanced: true }),
});

export type Config = z.infer<typeof configSchema>;
export type Secret = z.infer<typeof secretSchema>;
export type Scope = z.infer<typeof scopeSchema>;
