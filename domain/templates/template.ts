import { z } from 'zod';
import { DIALS } from '../actions/gate.js';
import { TASK_TYPES } from '../board/tasks.js';
import { locate, problemsOf, readYaml, refuse } from '../employee/yaml-file.js';
import { PLANS, type Plan } from '../plans/plans.js';
import { MOST_SKILLS, skillId } from '../skills/skill.js';

export const templateId = skillId;

const label = z.string().trim().min(1, 'Give a name').max(120);
const key = skillId.describe('Tells it from the others, and stays the same from version to version');
const common = { name: label, description: z.string().trim().max(500).default('') };

const allDiffer = (values: string[]): boolean => new Set(values).size === values.length;
const keysDiffer = (items: { key: string }[]): boolean => allDiffer(items.map((item) => item.key));

export const seatPlanSchema = z.strictObject({
  key,
  role: label,
  folder: skillId.nullable().default(null).describe('The built-in employee that can fill it. Null is for a person'),
  skills: z.array(skillId).max(MOST_SKILLS).default([]).describe("From the library, beside the folder's own"),
  dial: z.enum(DIALS).default('draft_only').describe('A hire starts no freer than its training allows'),
  handles: z.array(z.enum(TASK_TYPES)).max(TASK_TYPES.length).default([]).describe('The types of task that it takes'),
});

const teamSchema = z.strictObject({
  kind: z.literal('team'),
  ...common,
  seats: z.array(seatPlanSchema).min(1, 'Add a seat').max(50).refine(keysDiffer, 'Two seats have the same key'),
});

const offering = z.strictObject({
  key,
  name: label,
  kind: z.enum(['product', 'service']),
  teams: z.array(z.strictObject({ key, name: label, template: templateId })).max(10),
});

const link = z.strictObject({
  from: key,
  to: key,
  carries: z.enum(TASK_TYPES),
  creates: z.enum(TASK_TYPES),
  intake: z.enum(['auto', 'triage']).default('auto'),
});

const divisionSchema = z
  .strictObject({
    kind: z.literal('division'),
    ...common,
    offerings: z.array(offering).min(1, 'Add a product or a service').max(10),
    links: z.array(link).max(50).default([]),
  })
  .superRefine(({ offerings, links }, context) => {
    const teams = offerings.flatMap((each) => each.teams);
    const fail = (message: string, ...path: PropertyKey[]): void => context.addIssue({ code: 'custom', message, path });
    if (!keysDiffer([...offerings, ...teams])) fail('Each product, service and team needs its own key', 'offerings');
    if (!allDiffer(offerings.map(({ name }) => name))) fail('Two of them have the same name', 'offerings');
    if (!allDiffer(teams.map(({ name }) => name))) fail('Two teams have the same name', 'offerings');
    if (!allDiffer(links.map(({ from, to, carries }) => `${from} ${to} ${carries}`)))
      fail('Two links carry the same work between the same teams', 'links');
    for (const [at, { from, to }] of links.entries())
      if (from === to || [from, to].some((end) => !teams.some((team) => team.key === end)))
        fail('A link joins two different teams of this template', 'links', at);
  });

export const definitionSchema = z.discriminatedUnion('kind', [teamSchema, divisionSchema]);

export type SeatPlan = z.output<typeof seatPlanSchema>;
export type TeamDefinition = z.output<typeof teamSchema>;
export type DivisionDefinition = z.output<typeof divisionSchema>;
export type Definition = TeamDefinition | DivisionDefinition;

export interface Template<Of extends Definition = Definition> {
  id: string;
  version: number;
  origin: 'shipped' | 'catalogue' | 'own';
  minPlan: Plan;
  definition: Of;
}

const fileSchema = z.looseObject({ version: z.int().min(1), minPlan: z.enum(PLANS).default('free') });

/** One of the files that ship with Cadre. Each problem names its line. */
export function readTemplate(id: string, text: string): Template {
  const file = `templates/${id}.yaml`;
  const yaml = readYaml(file, text);
  function parse<Output>(schema: z.ZodType<Output>, value: unknown): Output {
    const { data, error } = schema.safeParse(value);
    return error ? refuse(problemsOf(error).map((problem) => locate(file, yaml, problem))) : data;
  }
  const { version, minPlan, ...definition } = parse(fileSchema, yaml.value);
  return { id, version, minPlan, origin: 'shipped', definition: parse(definitionSchema, definition) };
}
