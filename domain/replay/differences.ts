import { z } from 'zod';
import { spendSchema as spend } from '../models/spend.js';
import { PRIORITIES } from '../results.js';

const grade = z.object({ rating: z.string(), tone: z.enum(['good', 'warning', 'bad']) }).nullable();
const priority = z.enum(PRIORITIES).nullable().describe('Null where it is not raised');
const subject = z.string().nullable();

export const ratingChange = z.object({ kpi: z.string(), subject, before: grade, after: grade });
export const flagChange = z.object({ title: z.string(), subject, before: priority, after: priority });

export const draftChange = z.object({
  title: z.string(),
  change: z.enum(['added', 'removed', 'changed']),
  patch: z.string().describe('The hunks of a unified diff'),
});

export const itemResult = z.object({
  kind: z.enum(['day', 'task']),
  date: z.string(),
  title: z.string(),
  ratings: z.array(ratingChange),
  flags: z.array(flagChange),
  drafts: z.array(draftChange),
  counts: z.object({ ratings: z.int(), flags: z.int(), drafts: z.int() }).describe('The lists may be cut short'),
  notes: z.array(z.string()),
  prompt: z.string().nullable().describe('How what a model is told would differ, as the hunks of a unified diff'),
  rewritable: z.boolean().describe('Its prompt or its model differs, so only a model can show the draft'),
  rewritten: z.boolean(),
  rehearsalIds: z.array(z.string()).optional().describe('The revisions that hold its model calls'),
  estimate: z.object({ before: spend, after: spend }),
});

export type RatingChange = z.infer<typeof ratingChange>;
export type FlagChange = z.infer<typeof flagChange>;
export type DraftChange = z.infer<typeof draftChange>;
export type Spend = z.infer<typeof spend>;
export type ItemResult = z.infer<typeof itemResult>;
