import { z } from 'zod';
import { AUDIENCES, OUTSIDE_CHANNELS } from '../audiences.js';
import { WEEKDAYS } from '../calendar.js';
import { duration, millisecondsOf } from '../duration.js';

const share = z.number().min(0).max(1);

/** Such as `ceo.slack`. The dashboard needs no route: it shows everything. */
const routes = z
  .array(z.enum(AUDIENCES.flatMap((audience) => OUTSIDE_CHANNELS.map((channel) => `${audience}.${channel}` as const))))
  .max(6);

export const autonomySchema = z.strictObject({
  /** A person cannot sign it off sooner. */
  trainingDays: z.int().min(0).max(365).default(14),
  confidence: z.strictObject({ holdBelow: share.default(0.7), suppressBelow: share.default(0.3) }).prefault({}),
  approvals: z
    .strictObject({
      remindAfter: duration.default('4h'),
      escalateAfter: duration.default('1d'),
      expireAfter: duration.default('5d'),
    })
    .refine(({ expireAfter }) => millisecondsOf(expireAfter) > 0, 'expireAfter must be more than zero')
    .prefault({}),
  /** Rejected actions, blocked briefs and failed scheduled runs. That many within the period spend it. */
  errorBudget: z
    .strictObject({ errors: z.int().min(1).max(1000).default(5), within: duration.default('7d') })
    .prefault({}),
  /** How long after its scheduled time a day's output counts as missing. */
  outputDeadline: duration.default('2h'),
  routes: z
    .strictObject({
      brief: routes.default(['ceo.email', 'ops.slack']),
      digest: routes.default(['ceo.email']),
      critical: routes.default(['ceo.slack', 'ceo.email']),
      high: routes.default(['ops.slack']),
      medium: routes.default(['lead.slack', 'lead.email']),
      low: routes.default([]),
    })
    .prefault({}),
  digestDay: z.enum(WEEKDAYS).nullable().default(null),
  /** On a day when nothing has changed, one line goes where the brief would have. */
  allClear: z.boolean().default(false),
  /** A standing flag is told again when its KPI has moved this share further the wrong way. */
  worseBy: z.number().positive().max(10).default(0.2),
  /** Null drafts none. */
  reminders: z
    .strictObject({
      afterDays: z.int().min(1).max(365).default(7),
      minimum: z.number().min(0).default(50),
      quietDays: z.int().min(1).max(365).default(14),
    })
    .nullable()
    .default(null),
});

export type Autonomy = z.infer<typeof autonomySchema>;
