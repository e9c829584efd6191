import { z } from 'zod';
import { type KnownName, LOWEST_THRESHOLD, NAME_KINDS } from './contract.js';

/** Of a longer name, this much is learned. */
export const LONGEST_NAME = 300;

const phrase = z
  .string()
  .trim()
  .max(LONGEST_NAME)
  .regex(/[\p{L}\p{N}]/u, 'must have a letter or a digit')
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must be one line of text');

const serverAddress = z
  .url({ protocol: /^https?$/, error: 'must be an address such as http://localhost:5002' })
  .max(2000)
  .regex(/^[^@?#\p{Cc}\p{Cs}]*$/u, 'must have no password and no query');

export const redactionSettingsSchema = z.strictObject({
  extraNames: z
    .array(z.strictObject({ kind: z.enum(NAME_KINDS), name: phrase }))
    .max(2000)
    .default([])
    .describe('Masked like the names in the sources'),
  neverMasked: z.array(phrase).max(1000).default([]).describe('Words and phrases that are left as they are'),
  presidioUrl: serverAddress.nullable().default(null).describe('A Presidio analyzer, as a second detector'),
  threshold: z
    .number()
    .min(LOWEST_THRESHOLD, `must be at least ${LOWEST_THRESHOLD}`)
    .max(100)
    .default(99)
    .describe('The percentage of each kind of name and detail that must be masked, or a change is refused'),
});

export type RedactionSettings = z.infer<typeof redactionSettingsSchema>;

/** All that an organization's redactor is made from. */
export interface RedactionSetup {
  settings: RedactionSettings;
  /** Without the extra names of the settings. */
  names: KnownName[];
}
