import { z } from 'zod';

const secret = z
  .string()
  .trim()
  .regex(/^[!-~]{1,1000}$/, 'must be one word of ASCII characters');
const KEPT = 'Left out, the stored one is kept while the address stays the same. Null removes it';

export const secretFields = {
  token: secret.nullish().describe(KEPT),
  username: z
    .string()
    .trim()
    .regex(/^[^:\s]{1,200}$/, 'must have no colon or space')
    .nullish()
    .describe(KEPT),
  webhookSecret: secret.min(16).nullish().describe(KEPT),
};
