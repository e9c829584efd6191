import { z } from 'zod';
import { serviceUrl, tokenText } from '../live/fields.js';

export const configSchema = z.strictObject({
  siteUrl: serviceUrl.meta({ title: 'Site', description: 'Such as https://acme.atlassian.net' }),
  edition: z
    .enum(['cloud', 'data_center'])
    .default('cloud')
    .meta({ title: 'Edition', labels: { cloud: 'Cloud', data_center: 'Data Center' } }),
  email: z.email().optional().meta({ title: "The token owner's email", description: 'For Cloud only' }),
  apiUrl: serviceUrl.optional().meta({
    title: 'API address',
    description: 'For a token with scopes: https://api.atlassian.com/ex/jira/CLOUD_ID',
    advanced: true,
  }),
});

export const secretSchema = z.strictObject({ token: tokenText.meta({ title: 'API token' }) });

export const projectKey = z
  .string()
  .trim()
  .toUpperCase()
  .regex(/^[A-Z]\w{0,49}$/, 'must be a project key, such as WEB');

export const scopeSchema = z.strictObject({
  projects: z
    .array(projectKey)
    .max(100)
    .default([])
    .meta({ title: 'Project keys', description: 'Leave it empty for all that the account can browse.' }),
  labels: z
    .array(
      z
        .string()
        .trim()
        .regex(/^[^\s\p{Cc}]{1,255}$/u, 'must be one label, without spaces'),
    )
    .max(50)
    .default([])
    .meta({ title: 'Labels', description: 'Only issues with one of these. Leave it empty for all.' }),
  doneDays: z.int().min(1).max(3660).default(120).meta({ title: 'Days of finished issues', advanced: true }),
});

export type Config = z.infer<typeof configSchema>;
export type Secret = z.infer<typeof secretSchema>;
export type Scope = z.infer<typeof scopeSchema>;
