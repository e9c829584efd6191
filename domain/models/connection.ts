import { z } from 'zod';
import type { Provider } from './providers.js';

/** In dollars for a million tokens. */
const price = z.number().min(0).max(10_000);

/** Whatever is left out comes from the provider's preset. */
export const modelOptionsSchema = z
  .strictObject({
    inputPrice: price,
    outputPrice: price,
    cachedInputPrice: price,
    contextTokens: z.int().min(256).max(10_000_000),
    thinkingTokens: z.int().min(0).max(100_000),
    timeoutSeconds: z.number().min(0.1).max(3600),
    /** For a server that refuses `response_format`. */
    shapeInPromptOnly: z.boolean(),
    /** For a provider that caches only what is marked. It charges more for the call that fills the cache. */
    markCache: z.boolean(),
  })
  .partial()
  .refine(
    ({ inputPrice, outputPrice }) => (inputPrice === undefined) === (outputPrice === undefined),
    'needs both inputPrice and outputPrice, or neither',
  );
export type ModelOptions = z.infer<typeof modelOptionsSchema>;

export const modelUrl = z
  .string()
  .trim()
  .max(2000)
  .refine((text) => {
    if (!URL.canParse(text) || /[?#]/.test(text)) return false;
    const { protocol, username, password } = new URL(text);
    return /^https?:$/.test(protocol) && !username && !password;
  }, 'must be an address such as http://localhost:8080/v1, with no password or query')
  .overwrite((text) => text.replace(/\/+$/, '').replace(/\/(chat\/completions|embeddings)$/, ''));

export const modelName = z
  .string()
  .trim()
  .regex(/^\P{C}{1,200}$/u, "must be the provider's name for the model");

const serviceAccountSchema = z.object({
  client_email: z.string(),
  private_key: z.string().startsWith('-----BEGIN PRIVATE KEY-----'),
  token_uri: z.url({ protocol: /^https?$/ }),
});
export type ServiceAccount = z.infer<typeof serviceAccountSchema>;

/** Google's JSON key file, or undefined for any other key. */
export function readServiceAccount(key: string): ServiceAccount | undefined {
  try {
    return serviceAccountSchema.parse(JSON.parse(key));
  } catch {
    return undefined;
  }
}

export const modelKey = z
  .string()
  .trim()
  .max(10_000)
  .refine(
    (key) => /^[!-z|~]+$/.test(key) || readServiceAccount(key) !== undefined,
    "must be an API key without spaces, or the text of a service account's JSON key",
  );

/** One model at one address. Its key travels apart from it. */
export interface Route {
  id: string;
  name: string;
  provider: Provider;
  url: string;
  model: string;
  options: ModelOptions;
  /** It is on the allowlist. */
  signed: boolean;
  /** It gives vectors for search, and serves no seat. */
  embeds?: boolean;
}
