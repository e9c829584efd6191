import { z } from 'zod';
import { bandSchema, type EmployeeConfig } from '../../domain/employee/config.js';
import { describeAim } from '../../domain/memory/aim.js';
import { problemOf } from '../../domain/memory/check-directive.js';
import { DIRECTIVE_KINDS, INSIGHT_KINDS, INSIGHT_STATUSES } from '../../domain/memory/memory.js';
import { SUBJECT_KINDS } from '../../domain/names.js';
import { PRIORITIES } from '../../domain/results.js';
import { namesOf } from '../../store/actions/approvers.js';
import { listEverHired } from '../../store/employees.js';
import { listMarks } from '../../store/memory/marks.js';
import { todayOf } from '../../store/memory/people-only.js';
import { type DirectiveRow, directiveOf, type EntryRow, insightOf } from '../../store/memory/rows.js';
import type { Reader } from '../../store/scope.js';
import { runDate, thresholdsSchema } from '../analyst/schemas.js';
import { id, instant } from '../frame/fields.js';

const MOST_TEXT = 500;
const key = z.string().min(1).max(64).nullable().default(null);

export const directiveDraft = z.strictObject({
  kind: z.enum(DIRECTIVE_KINDS),
  rule: key,
  kpi: key,
  subject: z.string().trim().min(1).max(1000).nullable().default(null),
  subjectKind: z.enum(SUBJECT_KINDS).nullable().default(null),
  text: z
    .string()
    .trim()
    .min(1, 'Say why')
    .max(MOST_TEXT)
    .describe('The context itself, or the reason for any other kind'),
  thresholds: thresholdsSchema.nullable().default(null).describe("For an override: all of a KPI's bands, by rating"),
  priority: z.enum(PRIORITIES).nullable().default(null).describe("For an override: a rule's priority"),
  target: bandSchema.nullable().default(null).describe('For a target: the band of the best rating'),
  lastDay: runDate.nullable().default(null).describe("The last date that it applies to, in the organization's zone"),
});

const subject = { subject: z.string().nullable(), subjectKind: z.enum(SUBJECT_KINDS).nullable() };
const shared = {
  id,
  employeeId: id,
  rule: z.string().nullable(),
  ...subject,
  about: z.string().describe('Its rule or KPI and its subject, in words'),
  runsToReview: z.int().describe('Once it is retired: the runs that used it and have not been reviewed'),
};

export const directiveSchema = z
  .object({
    ...shared,
    kind: z.enum(DIRECTIVE_KINDS),
    kpi: z.string().nullable(),
    text: z.string(),
    thresholds: thresholdsSchema.nullable(),
    priority: z.enum(PRIORITIES).nullable(),
    target: bandSchema.nullable(),
    lastDay: z.string().nullable(),
    version: z.int(),
    status: z.enum(['active', 'expired', 'ended', 'retired']),
    problem: z
      .string()
      .nullable()
      .describe("Why it no longer fits the employee's scorecard or rules, and is not applied"),
    author: z.string().nullable(),
    writtenAt: instant,
    insightId: id.nullable().describe('The insight that it was promoted from'),
  })
  .meta({ id: 'Directive' });

export const insightSchema = z
  .object({
    ...shared,
    teamId: id,
    kind: z.enum(INSIGHT_KINDS).describe('A model writes a `remark`, and code the others'),
    kpi: z.string(),
    status: z.enum(INSIGHT_STATUSES),
    claim: z.string().describe('Markdown without figures'),
    evidence: z.string().describe('Markdown in which each figure links to a KPI row of `source`'),
    cites: z.array(
      z.object({ key: z.string(), ...subject, value: z.number().nullable(), status: z.string().nullable() }),
    ),
    since: z.string(),
    source: z.object({ runId: id, revision: z.int(), date: z.string() }),
  })
  .meta({ id: 'Insight' });

/** What the views of some employees' memory need beside its rows. */
async function surroundings(reader: Reader, retired: { employeeId: string }[]) {
  const [employees, marks] = await Promise.all([
    listEverHired(reader),
    retired.length > 0 ? listMarks(reader, { employeeId: { in: retired.map(({ employeeId }) => employeeId) } }) : [],
  ]);
  return {
    employee: (wanted: string) =>
      employees.find((each) => each.id === wanted) as { config: EmployeeConfig; teamId: string },
    runsToReview: (wanted: string) =>
      new Set(marks.filter((mark) => mark.id === wanted).map(({ runId }) => runId)).size,
  };
}

export async function directiveViews(reader: Reader, rows: DirectiveRow[]): Promise<z.input<typeof directiveSchema>[]> {
  const [{ employee, runsToReview }, today, nameOf] = await Promise.all([
    surroundings(
      reader,
      rows.filter(({ retiredAt }) => retiredAt),
    ),
    todayOf(reader),
    namesOf(
      reader,
      rows.map(({ authorId }) => authorId),
    ),
  ]);
  return rows.map((row) => {
    const [directive, { config }] = [directiveOf(row), employee(row.employeeId)];
    const standing = row.lastDay && row.lastDay < today ? 'expired' : 'active';
    return {
      ...row,
      ...directive,
      about: describeAim(config, directive),
      status: row.retiredAt ? 'retired' : row.endedAt ? 'ended' : standing,
      problem: problemOf(config, directive),
      author: nameOf(row.authorId)?.name ?? null,
      runsToReview: runsToReview(row.id),
    };
  });
}

export async function insightViews(reader: Reader, rows: EntryRow[]): Promise<z.input<typeof insightSchema>[]> {
  if (rows.length === 0) return [];
  const retired = rows.map(({ insight }) => insight).filter(({ status }) => status === 'retired');
  const { employee, runsToReview } = await surroundings(reader, retired);
  return rows.map((row) => {
    const [insight, { employeeId }] = [insightOf(row), row.insight];
    const { config, teamId } = employee(employeeId);
    return {
      ...insight,
      employeeId,
      teamId,
      about: describeAim(config, insight),
      runsToReview: runsToReview(insight.id),
    };
  });
}
