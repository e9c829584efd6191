import { z } from 'zod';
import { BOARD_ACTION_TYPES, describeType, RISKS } from '../actions/catalogue.js';
import { TASK_TYPES } from '../board/tasks.js';
import { TIERS } from '../models/request.js';
import { PLANS } from '../plans/plans.js';

export const MOST_SKILLS = 50;
export const MOST_SKILL_CHARACTERS = 40_000;
export const SKILL_FILE = 'SKILL.md';

/** A skill's folder: the text of each file, by its path in the folder. */
export type SkillFiles = Record<string, string>;

export const skillId = z
  .string()
  .max(64)
  .regex(/^[a-z\d]+(-[a-z\d]+)*$/, 'Use lower-case letters and digits, with single hyphens between them');

const required = { error: ({ input }: { input: unknown }) => (input === undefined ? 'It is missing' : undefined) };
const label = z.string(required).trim().min(1).max(120);

/** A YAML list, or one line with commas. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess(
    (given) => (typeof given === 'string' ? given.split(',').flatMap((each) => each.trim() || []) : given),
    z.array(item, required).max(30),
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

/** Spaces part them too, but not inside brackets: `Bash(git add:*) Read`. */
const toolNames = z.preprocess(
  (given) => (typeof given === 'string' ? (given.match(/[^\s,(]+(\([^)]*\))?/g) ?? []) : given),
  z.array(label).max(100),
);

export const frontmatterSchema = z.strictObject({
  /** Its folder's name. */
  id: skillId.optional(),
  name: label,
  version: label,
  description: z.string(required).trim().min(1).max(1024),
  roles: listOf(label).default([]),
  /** The types of task that it is used for. With none, its description decides. */
  inputs: listOf(z.enum(TASK_TYPES)).default([]),
  /** Phrases that call it up, where it names no type of task or shares its type with other skills. */
  triggers: listOf(label).default([]),
  outputs: listOf(label).default([]),
  /** None for a skill that only adds know-how to another. */
  actions: listOf(action).default([]),
  /** What it needs beyond what every run is given. */
  context: listOf(z.enum(['board'])).default([]),
  /** A run that uses it keeps only these. An empty list takes nothing away. */
  tools: toolNames.default([]),
  /** The open format's name for `tools`. */
  'allowed-tools': toolNames.optional(),
  /** Types or names of connections. It is not used while one is missing. */
  sources: listOf(
    z
      .string()
      .toLowerCase()
      .regex(/^[a-z][a-z\d_]{0,63}$/, 'Name a type of source or a connection, such as jira'),
  ).default([]),
  /** Used unless the employee's files choose a tier for tasks. */
  model_tier: z.string().toLowerCase().pipe(z.enum(TIERS)).optional(),
  visibility: z
    .string()
    .toLowerCase()
    .transform((given) => (given === 'private-to-org' ? 'private' : given))
    .pipe(z.enum(['public', 'private']))
    .default('private'),
  min_tier: z.string().toLowerCase().pipe(z.enum(PLANS)).default('free'),
  license: label.optional(),
  compatibility: z.string().max(500).optional(),
  metadata: z.record(z.string(), z.unknown()).optional(),
});

export type Frontmatter = z.infer<typeof frontmatterSchema>;

export interface Skill extends Omit<Frontmatter, 'id' | 'allowed-tools' | 'metadata'> {
  id: string;
  body: string;
  /** The other texts in its folder that its instructions name. */
  references: { path: string; text: string }[];
  /** Of one that came from the organization's repository. */
  commit?: string;
  /** Why it cannot be used at present, though it may be switched on. */
  withheld?: string;
}
