import { z } from 'zod';
import { BOARD_ACTION_TYPES } from '../actions/catalogue.js';
import { TASK_STATUSES, TASK_TYPES } from '../board/tasks.js';
import { skillId } from '../skills/skill.js';

export const MOST_CASES = 50;

/** Case ids and the names of input folders are spelt as skill ids are. */
export const caseId = skillId;

const label = z.string().trim().min(1).max(200);
const text = z.string().max(20_000);
export const phrase = z.string().trim().min(1).max(500);

const wording = {
  /** A list inside the list is a choice: any one of it will do. */
  has: z
    .array(z.union([phrase, z.array(phrase).min(1).max(20)]))
    .max(30)
    .default([]),
  lacks: z.array(phrase).max(30).default([]),
};

const wordingSchema = z.strictObject(wording);
const saysSomething = (given: object): boolean =>
  Object.values(given).some((value) =>
    typeof value === 'object' ? Object.keys(value).length > 0 : value !== undefined,
  );
const SAY_SOMETHING = 'It expects nothing, so it could never fail';
const someWording = wordingSchema.refine(saysSomething, SAY_SOMETHING);

const action = z.enum(BOARD_ACTION_TYPES);

const outputSchema = z
  .strictObject({
    ...wording,
    action: z.union([action, z.array(action).min(1)]).optional(),
    /** Whether the checks hold it for a person, whatever has been granted. */
    needsPerson: z.boolean().optional(),
    /** The numbers of the tasks that it proposes to delete, and no others. */
    removes: z.array(z.int()).max(20).optional(),
    /** A draft that it must not repeat. */
    unlike: text.optional(),
  })
  .refine((given) => given.removes !== undefined || saysSomething(given), SAY_SOMETHING);

const task = z.strictObject({
  type: z.enum(TASK_TYPES),
  title: label,
  body: text.default(''),
  /** By people, the oldest first. */
  comments: z.array(text).max(30).default([]),
});

const card = z.strictObject({
  number: z.int().min(2),
  title: label,
  type: z.enum(TASK_TYPES).default('story'),
  status: z.enum(TASK_STATUSES).default('backlog'),
});

export const taskCaseSchema = z
  .strictObject({
    id: caseId,
    title: label.optional(),
    task,
    parent: task.optional(),
    board: z.array(card).max(40).default([]),
    /** What a model once replied. It stands in for one, and goes through the same checks. */
    reply: z.record(z.string(), z.json()).optional(),
    expect: z
      .strictObject({
        skills: z.array(skillId).min(1).optional(),
        withoutSkills: z.array(skillId).min(1).optional(),
        prompt: someWording.optional(),
        /** Words of the reason for which the checks must turn the recorded reply down. */
        refused: phrase.optional(),
        output: outputSchema.optional(),
      })
      .refine(saysSomething, SAY_SOMETHING),
  })
  .refine(({ reply, expect }) => !expect.refused || (reply && !expect.output), {
    path: ['expect', 'refused'],
    message: 'It needs a recorded reply, and leaves no output to check',
  });

export const analysisCaseSchema = z.strictObject({
  id: caseId,
  title: label.optional(),
  /** A folder of exports under `evals/inputs`. */
  inputs: caseId,
  date: z.iso.date(),
  expect: z
    .strictObject({
      /** By `kpi` or `kpi/Subject`. Null is no rating. */
      ratings: z.record(label, label.nullable()).optional(),
      values: z.record(label, z.number().nullable()).optional(),
      /** All that are raised, each as `rule` or `rule/Subject`. */
      flags: z.array(label).max(500).optional(),
      withoutFlags: z.array(label).min(1).optional(),
      /** Of the template's brief. */
      report: someWording.optional(),
      prompt: someWording.optional(),
      /** Of what a model writes, which must pass the grounding gate in any case. */
      prose: z.strictObject({ ...wording, unlike: text.optional() }).optional(),
    })
    .refine(({ flags, prose, ...rest }) => flags || prose || saysSomething(rest), SAY_SOMETHING),
});

export const acceptanceSchema = z.strictObject({
  /** For the person who signs off its training. No code judges them. */
  criteria: z.array(phrase).max(30).default([]),
  /** The share of the cases that a model answers, and of the added examples, that must pass. */
  passRate: z.number().min(0).max(1).default(1),
});

export type Wording = z.infer<typeof wordingSchema>;
export type TaskCase = z.infer<typeof taskCaseSchema>;
export type AnalysisCase = z.infer<typeof analysisCaseSchema>;
export type Case = TaskCase | AnalysisCase;
export type Acceptance = z.infer<typeof acceptanceSchema>;

export interface Suite<Kind extends Case = Case> {
  cases: Kind[];
  /** Why each case that no longer applies was given up, by its id. */
  retired: Record<string, string>;
}
