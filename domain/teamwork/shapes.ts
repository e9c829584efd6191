import { z } from 'zod';
import type { Brief } from './brief.js';

/** Everything has a bound, since nothing else stops a small model that repeats itself. */
const text = (most: number): z.ZodString => z.string().max(most);
const title = text(140);
const sentence = text(320);
const paragraph = text(800);

const story = z.object({
  title,
  story: sentence.describe('As a (who), I want (what), so that (why)'),
  criteria: z.array(sentence).min(1).max(5).describe('Acceptance criteria'),
});

const spec = z.object({
  action: z.literal('spec'),
  problem: paragraph,
  goal: paragraph,
  stories: z.array(story).min(1).max(8),
  outOfScope: z.array(sentence).max(4),
  openQuestions: z.array(sentence).max(4),
});

const plainCase = z.object({ title, steps: z.array(sentence).min(1).max(6), expected: sentence });
const reportedCase = plainCase.extend({
  reported: sentence.nullish().describe("If a person's comment gives this case's result, its exact words. Else null"),
});

const testPlan = z.object({
  action: z.literal('test_plan'),
  scope: paragraph.describe('What is to be tested'),
  cases: z.array(reportedCase).min(1).max(12),
  risks: z.array(sentence).max(4),
});

const writeUp = z.object({
  action: z.literal('write_up'),
  summary: paragraph.describe('What you found or decided'),
  sections: z.array(z.object({ heading: title, points: z.array(sentence).min(1).max(8) })).max(5),
});

const removal = z.object({
  action: z.literal('removal'),
  reason: paragraph,
  tasks: z.array(z.int()).min(1).max(20).describe('Their numbers'),
});

const question = z.object({
  action: z.literal('question'),
  text: paragraph.describe('Ask a person instead, only if no useful draft is possible without their answer'),
});
const comment = z.object({ action: z.literal('comment'), text: text(1500) });

const SHAPES = { spec, test_plan: testPlan, write_up: writeUp, removal, question, comment };

export type Work = z.infer<(typeof SHAPES)[keyof typeof SHAPES]>;
export type WorkOf<Type extends Work['action']> = Extract<Work, { action: Type }>;

/** The choice sits under `work`, because a strict schema's root must be a plain object. */
export function shapeOf({ offers, reports }: Pick<Brief, 'offers' | 'reports'>): z.ZodType<{ work: Work }> {
  const unreported = testPlan.extend({ cases: z.array(plainCase).min(1).max(12) });
  const [first = comment, ...others] = offers.map((type) =>
    type === 'test_plan' && reports.length === 0 ? unreported : SHAPES[type],
  );
  return z.object({ work: others.length > 0 ? z.discriminatedUnion('action', [first, ...others]) : first });
}
