import { z } from 'zod';

const word = z
  .string()
  .max(2000)
  .regex(/^[^\0]*$/, 'It holds a character that cannot be stored');
const timeoutSeconds = z.int().min(1).max(120).default(30).describe('How long a call may take');

/** How an MCP server is reached. Those who manage keys can read all of it, so it holds no secret. */
export const addressSchema = z.discriminatedUnion('transport', [
  z.strictObject({
    transport: z.literal('http'),
    url: word.refine((text) => {
      const url = URL.parse(text);
      return url && /^https?:$/.test(url.protocol) && !url.username && !url.password;
    }, 'Give an http or https address with no password in it'),
    allowPrivate: z.boolean().default(false).describe('Only a platform admin may set it'),
    timeoutSeconds,
  }),
  z.strictObject({
    transport: z.literal('stdio'),
    command: word.min(1),
    args: z.array(word).max(50).default([]),
    timeoutSeconds,
  }),
]);
export type Address = z.infer<typeof addressSchema>;

export const secretsSchema = z.strictObject({
  token: z
    .string()
    .regex(/^[!-~]{1,4000}$/, 'A token has no spaces')
    .optional()
    .describe('Over HTTP: sent as a bearer token'),
  env: z
    .record(z.string().regex(/^[A-Za-z_]\w{0,99}$/), word)
    .refine((env) => Object.keys(env).length <= 50, 'Give at most 50 variables')
    .optional()
    .describe("Over stdio: the program's environment"),
});
export type Secrets = z.infer<typeof secretsSchema>;

/** Where a server's secrets go, as text to compare. */
export function destinationOf(address: Address): string {
  return address.transport === 'stdio' ? JSON.stringify([address.command, ...address.args]) : address.url;
}

/** It runs a program on Cadre's machine, or reaches into its network. */
export function needsPlatformAdmin(address: Address): boolean {
  return address.transport === 'stdio' || address.allowPrivate;
}
