import { z } from 'zod';
import { bandSchema, employeeConfigSchema } from '../../domain/employee/config.js';
import { SUBJECT_KINDS } from '../../domain/names.js';
import { PRIORITIES } from '../../domain/results.js';

export const runStatus = z.enum(['queued', 'running', 'completed', 'unchanged', 'blocked', 'failed', 'cancelled']);
export const runDate = z.iso.date().regex(/^(19|2\d)/, 'Give a year from 1900 to 2999');
export const thresholdsSchema = z.record(z.string(), bandSchema).describe('By rating');
const directed = z
  .object({
    usual: thresholdsSchema.optional(),
    subjects: z.array(z.object({ key: z.string(), thresholds: thresholdsSchema })),
  })
  .describe("Where directives set its bands: the scorecard's own, and those of single subjects");
const { scorecard } = employeeConfigSchema.shape;
export const scorecardSchema = scorecard
  .extend({ kpis: z.record(z.string(), scorecard.shape.kpis.valueType.extend({ directed: directed.optional() })) })
  .meta({ id: 'Scorecard' });
export const measureSchema = employeeConfigSchema.shape.measures.valueType;
export const dataNote = z.object({ source: z.string(), message: z.string() }).meta({ id: 'DataNote' });
export const span = z.object({ from: z.string(), to: z.string() });
export const revisionQuery = z.object({ revision: z.coerce.number<number>().int().min(1).max(1_000_000).optional() });

const markdown = z.string().describe('Markdown, in which a figure or a name links to `fact:KEY` or `fact:KEY/SUBJECT`');
const subject = { subject: z.string().nullable(), subjectKind: z.enum(SUBJECT_KINDS).nullable() };

export const runSummary = z
  .object({
    id: z.uuid(),
    employee: z.object({ id: z.uuid(), name: z.string() }),
    date: z.string(),
    trigger: z.enum(['schedule', 'manual', 'backfill', 'question', 'task']),
    revision: z.int(),
    status: runStatus,
    problems: z.array(z.string()).describe('Why it failed or was blocked'),
    flags: z.int(),
    needsReview: z.boolean().describe('It used a directive or an insight that has been retired since'),
    requestedAt: z.string(),
    finishedAt: z.string().nullable(),
  })
  .meta({ id: 'Run' });

export const metricSchema = z
  .object({
    key: z.string(),
    ...subject,
    value: z.number().nullable(),
    unit: z.string(),
    status: z.string().nullable(),
    previous: z.number().nullable(),
    previousStatus: z.string().nullable(),
    missing: z.string().optional().describe('Why there is no value, and what to do'),
    instead: z.string().optional().describe('What stands in for a value that rightly does not exist'),
    partial: z.string().optional().describe('Why the value may be too low'),
    provisional: z.boolean(),
  })
  .meta({ id: 'Metric' });

export const historyPoint = z
  .object({
    runId: z.uuid(),
    revision: z.int(),
    date: z.string(),
    value: z.number().nullable(),
    status: z.string().nullable(),
  })
  .meta({ id: 'HistoryPoint' });

export const resultsSchema = z
  .object({
    runId: z.uuid(),
    revision: z.int(),
    date: z.string(),
    organization: z.string(),
    baselineDate: z.string().nullable(),
    currency: z.string(),
    provisionalMonth: z.string().nullable().describe('The month whose books are still open, if any'),
    writer: z.string(),
    scorecard: scorecardSchema,
    answers: z.array(
      z.object({
        key: z.string(),
        question: z.string(),
        rating: z.string().nullable(),
        verdict: z.string(),
        kpis: z.array(z.string()),
        explanation: markdown,
      }),
    ),
    metrics: z.array(metricSchema),
    flags: z.array(
      z.object({
        rule: z.string(),
        title: z.string(),
        priority: z.enum(PRIORITIES),
        kpi: z.string(),
        ...subject,
        message: markdown,
        nextStep: markdown,
        isNew: z.boolean(),
        since: z.string().nullish(),
        snoozed: z.string().nullish().describe('For how long, in words'),
        heldBack: z.string().optional().describe('The reason of the directive that suppresses it'),
      }),
    ),
    series: z.array(
      z.object({
        measure: z.string(),
        label: z.string(),
        unit: z.string(),
        points: z.array(z.object({ month: z.string(), value: z.number().nullable() })),
      }),
    ),
    report: markdown.nullable().describe('The brief without Data Quality; null unless the run completed'),
    dataQuality: z.array(dataNote),
    basis: z.array(z.string()).describe('The periods and accounts that the figures rest on'),
  })
  .meta({ id: 'Results' });
