import { z } from 'zod';
import { WEEKDAYS } from '../calendar.js';
import { TIERS } from '../models/request.js';
import { SUBJECT_KINDS } from '../names.js';
import { PRIORITIES } from '../results.js';
import { MOST_SKILLS, type Skill, skillId } from '../skills/skill.js';
import { autonomySchema } from './autonomy.js';
import { monogramSchema } from './monogram-schema.js';

const key = z.string().regex(/^[a-z][a-z0-9_]{0,63}$/, 'Use lower-case letters, digits and underscores');
const label = z.string().trim().min(1).max(120);
const sentence = z.string().trim().min(1).max(1000);
const expression = z.string().trim().min(1).max(500);

export const scheduleSchema = z.strictObject({
  time: z
    .string()
    .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Use a 24-hour time, such as 07:00')
    .default('07:00'),
  days: z.array(z.enum(WEEKDAYS)).min(1).max(7).default(WEEKDAYS.slice(0, 5)),
});

export const connectionName = key;

/** How one employee reads one of the organization's connections. */
export const sourceUseSchema = z.strictObject({
  connection: connectionName,
  staleAfterDays: z.int().min(1).max(366).default(7),
  /** A live source is read at each run, or only when its last whole read is this old. */
  everyDays: z.int().min(1).max(366).default(1),
  /** Each type of source has its own fields. */
  scope: z.record(z.string(), z.unknown()).default({}),
});

const profileSchema = z.strictObject({
  name: label,
  monogram: monogramSchema.optional(),
  /** The team that it is hired into. */
  team: label.default('Operations'),
  schedule: scheduleSchema.prefault({}),
  /** Which of the seat's models each step uses. */
  tiers: z.record(key, z.enum(TIERS)).default({}),
  /** How many calls, of a model and of its tools together, one answer may take. */
  maxCalls: z.int().min(1).max(200).default(12),
  sources: z.array(sourceUseSchema).max(20).default([]),
  /** Those that are switched on, from its folder or the library. Without the list, all in the folder are. */
  skills: z.array(skillId).max(MOST_SKILLS).optional(),
  /** The most that it is told for one task. The default leaves room for a reply in a context of 8,192. */
  promptTokens: z.int().min(1500).max(200_000).default(4000),
});

export const MEASURED_KINDS = [
  'ledger',
  'balance',
  'receivable',
  'time',
  'capacity',
  'budget',
  'issue',
  'message',
] as const;

const measureSchema = z.strictObject({
  label,
  kind: z.enum(MEASURED_KINDS),
  window: z.string().optional(),
  where: expression.optional(),
  aggregate: z.enum(['sum', 'count', 'mean', 'max', 'min']),
  of: expression.optional(),
  by: z.enum(SUBJECT_KINDS).optional(),
  unit: z.enum(['money', 'percent', 'ratio', 'count', 'hours', 'days', 'months']),
  /** Where no source offers its kind, it is left out, and so are the KPIs that use it. */
  optional: z.boolean().optional(),
});

/** `min` and `max` include their edge; `above` and `below` leave it out. */
export const bandSchema = z
  .strictObject({ min: z.number(), above: z.number(), max: z.number(), below: z.number() })
  .partial();

const kpiSchema = z.strictObject({
  label,
  description: sentence.optional(),
  synonyms: z.array(label).max(20).default([]),
  category: key,
  unit: measureSchema.shape.unit,
  formula: expression.optional(),
  /** Instead of a formula: how many subjects of an earlier KPI have a `value` that passes a test. */
  count: z.strictObject({ kpi: key, where: expression }).optional(),
  /** One value for each subject that has rows in the measure `among`. */
  per: z.strictObject({ subject: z.enum(SUBJECT_KINDS), among: key, overall: z.boolean().default(false) }).optional(),
  /** A case in which there is rightly no value, and what to say instead. */
  unless: z.strictObject({ when: expression, say: label, rating: label.optional() }).optional(),
  /** A band for each rating but the worst. The best band that holds the value wins. */
  thresholds: z.record(label, bandSchema).optional(),
  /** Which way is good news, for a KPI with no thresholds to say so. */
  better: z.enum(['higher', 'lower']).optional(),
  /** Takes another KPI's rating instead. */
  ratedBy: key.optional(),
  /** Feeds rules and other KPIs, and stays out of the report's tables. */
  hidden: z.boolean().default(false),
});

const scorecardSchema = z.strictObject({
  /** Best first. */
  scale: z
    .array(z.strictObject({ rating: label, verdict: label, tone: z.enum(['good', 'warning', 'bad']) }))
    .min(2)
    .max(7),
  categories: z.record(key, label),
  /** The gate-zero questions, answered first in every report. */
  questions: z
    .array(
      z.strictObject({
        key,
        question: label,
        kpis: z.array(key).max(10).default([]),
        /** The rating that an open flag of each priority gives the answer. */
        flags: z.partialRecord(z.enum(PRIORITIES), label).optional(),
      }),
    )
    .max(10),
  kpis: z.record(key, kpiSchema),
  charts: z
    .array(
      z.strictObject({
        title: label,
        monthly: z.array(key).min(1).max(3).optional(),
        kpis: z.array(key).min(1).max(10).optional(),
      }),
    )
    .max(12)
    .default([]),
});

export const ruleSchema = z.strictObject({
  title: label,
  kpi: key,
  /** Tests each subject of the KPI rather than its overall value. */
  each: z.enum(SUBJECT_KINDS).optional(),
  when: expression,
  priority: z.enum(PRIORITIES),
  /** Figures are references, such as `{cash}`, `{cash.previous}` or `{dso_days.target}`; `{subject}` is the name. */
  message: sentence,
  /** A KPI whose largest subjects the flag goes on to name. */
  largest: key.optional(),
  next: sentence,
  /** A standing flag wakes the employee again when its KPI's value moves. */
  wakeOnChange: z.boolean().default(false),
});

/** Each property is one file of an employee's folder. */
export const employeeConfigSchema = z.strictObject({
  charter: z.string().trim().min(1),
  persona: z.string().trim().default(''),
  employee: profileSchema,
  measures: z.record(key, measureSchema),
  scorecard: scorecardSchema,
  escalation: z.record(key, ruleSchema),
  autonomy: autonomySchema.prefault({}),
});

export type EmployeeConfig = Omit<z.infer<typeof employeeConfigSchema>, 'scorecard'> & {
  scorecard: Scorecard;
  /** All that its folder holds, switched on or not. */
  skills: Skill[];
};
export type Schedule = z.infer<typeof scheduleSchema>;
export type SourceUse = z.infer<typeof sourceUseSchema>;
export type Measure = z.infer<typeof measureSchema>;
export type Band = z.infer<typeof bandSchema>;
export type Thresholds = Record<string, Band>;
export type Kpi = z.infer<typeof kpiSchema> & {
  /** Set by directives, never by a file: the file's own bands, and those of single subjects by their `nameKey`. */
  directed?: { usual?: Thresholds; subjects: { key: string; thresholds: Thresholds }[] };
};
export type Scorecard = Omit<z.infer<typeof scorecardSchema>, 'kpis'> & { kpis: Record<string, Kpi> };
export type Rule = z.infer<typeof ruleSchema>;

/** Only an employee with KPIs has a daily run. Any employee can take a task. */
export function analyzes({ scorecard }: Pick<EmployeeConfig, 'scorecard'>): boolean {
  return Object.keys(scorecard.kpis).length > 0;
}
