import { z } from 'zod';
import { MOST_DAYS } from './retention.js';

const DAYS = `Give a whole number of days from 1 to ${MOST_DAYS}`;
const days = z.int(DAYS).min(1, DAYS).max(MOST_DAYS, DAYS).nullable().describe('Days. Null keeps it for good');

export const retentionSchema = z.strictObject({
  conversations: days,
  messages: days,
  tasks: days,
  memory: days,
  modelTexts: days,
  attachments: days,
  sourceRecords: days,
});

export const personName = z
  .string()
  .trim()
  .max(200)
  .refine(
    (text) => /\p{L}.*\p{L}/u.test(text) && !/[@"\\\p{Cc}\p{Cs}]/u.test(text),
    'Give a name, such as Ada Lovelace',
  )
  .refine((text) => /\s/.test(text) || !/^\p{Ll}/u.test(text), 'A name of one word must begin with a capital')
  .refine((text) => !/^(erased|person)\b/i.test(text), 'That is what stands in for somebody who has been erased');

export const personSchema = z.object({
  names: z.array(personName).max(10).default([]).describe('Each way in which their name is written'),
  email: z.string().trim().toLowerCase().max(254).check(z.email('Give an address such as ada@example.com')).optional(),
});
