import { z } from 'zod';
import { BOARD_ACTION_TYPES, describeType, RISKS } from '../actions/catalogue.js';
import { TASK_TYPES } from '../board/tasks.js';

export const MOST_SKILLS = 50;
export const MOST_SKILL_CHARACTERS = 40_000;

export const skillId = z
  .string()
  .max(64)
  .regex(/^[a-z\d]+(-[a-z\d]+)*$/, 'Use lower-case letters and digits, with single hyphens between them');

const required = { error: ({ input }: { input: unknown }) => (input === undefined ? 'It is missing' : undefined) };
const label = z.string(required).trim().min(1).max(120);

/** A YAML list, or one line with commas. */
function listOf<Item extends z.ZodType>(item: Item, least = 0): z.ZodType<z.output<Item>[]> {
  return z.preprocess(
    (given) => (typeof given === 'string' ? given.split(',').flatMap((each) => each.trim() || []) : given),
    z.array(item, required).min(least).max(30),
  );
}

const action = z
  .preprocess(
    (given) => (typeof given === 'string' ? { type: given } : given),
    z.strictObject({ type: z.enum(BOARD_ACTION_TYPES), risk: z.enum(RISKS).optional() }),
  )
  .transform(({ type, risk }, context) => {
    const least = describeType(type).risk;
    if (risk && RISKS.indexOf(risk) < RISKS.indexOf(least))
      context.addIssue({
        code: 'custom',
        path: ['risk'],
        message: `The risk of ${type} is ${least}. A skill cannot lower it`,
      });
    return { type, risk: risk ?? least };
  });

export const frontmatterSchema = z.strictObject({
  /** Its folder's name. */
  id: skillId.optional(),
  name: label,
  version: label,
  description: z.string(required).trim().min(1).max(1024),
  roles: listOf(label).default([]),
  /** The types of task that it is used for. */
  inputs: listOf(z.enum(TASK_TYPES), 1),
  outputs: listOf(label).default([]),
  /** None for a skill that only adds know-how to another. */
  actions: listOf(action).default([]),
  /** What it needs beyond what every run is given. */
  context: listOf(z.enum(['board'])).default([]),
  /** The rest describe the skill, and change nothing that a seat may do. */
  tools: listOf(label).default([]),
  visibility: z.enum(['public', 'private']).default('private'),
  min_tier: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['free', 'team', 'scale', 'enterprise']))
    .default('free'),
  license: label.optional(),
});

export type Skill = Omit<z.infer<typeof frontmatterSchema>, 'id'> & { id: string; body: string };
