import { z } from 'zod';
import type { GitSecrets } from '../../domain/skills/repository.js';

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

type Given = { [Name in keyof typeof secretFields]?: string | null | undefined };

export function mergeSecrets(url: string, given: Given, stored?: GitSecrets): GitSecrets {
  const [token, username, webhookSecret] = (['token', 'username', 'webhookSecret'] as const).map((name) =>
    given[name] === null ? undefined : (given[name] ?? stored?.[name]),
  );
  return { url, token, username, webhookSecret };
}
