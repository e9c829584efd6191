import { z } from 'zod';
import { CASE_STATUSES, ORIGINS, PARTS } from '../../domain/evals/trial.js';
import { EVALUATION_PURPOSES, EVALUATION_STATUSES, tally } from '../../domain/evals/verdict.js';
import { spendSchema } from '../../domain/models/spend.js';
import { type Evaluation, planOfEvaluation, stands } from '../../store/evals/evaluations.js';
import { spendOf } from '../../store/evals/rehearsals.js';
import type { Reader } from '../../store/scope.js';
import { id, instant } from '../frame/fields.js';

export const summarySchema = z.object({
  id,
  purpose: z.enum(EVALUATION_PURPOSES),
  status: z.enum(EVALUATION_STATUSES),
  employeeId: id.nullable(),
  skillId: z.string().nullable(),
  counts: z.object({ passed: z.int(), failed: z.int(), skipped: z.int() }),
  problems: z.array(z.string()).describe('Why it failed'),
  createdAt: instant,
  finishedAt: instant.nullable(),
});

export const evaluationSchema = summarySchema
  .extend({
    total: z.int().describe('How many results it has when it is whole'),
    stands: z.boolean().describe('It ended on its merits, so the same change is not tested again'),
    results: z.array(
      z.object({
        id: z.string(),
        title: z.string(),
        part: z.enum(PARTS).describe('What code decides alone, or what a model answers'),
        origin: z.enum(ORIGINS).describe('`earlier` and `retired` are cases that the change edits or deletes'),
        status: z.enum(CASE_STATUSES),
        reasons: z.array(z.string()),
        output: z.string().optional().describe('The draft that was judged, as Markdown'),
      }),
    ),
    spend: spendSchema,
  })
  .meta({ id: 'Evaluation' });

export const summaryOf = (evaluation: Evaluation): z.input<typeof summarySchema> => ({
  ...evaluation,
  counts: tally(evaluation.results),
});

export async function viewOf(reader: Reader, evaluation: Evaluation): Promise<z.input<typeof evaluationSchema>> {
  const { results } = evaluation;
  const [{ trials }, spend] = await Promise.all([
    planOfEvaluation(reader, evaluation),
    spendOf(
      reader,
      results.flatMap(({ revisionId }) => revisionId ?? []),
    ),
  ]);
  return { ...summaryOf(evaluation), total: trials.length, stands: stands(evaluation), results, spend };
}
