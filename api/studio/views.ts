import { z } from 'zod';
import { TASK_TYPES } from '../../domain/board/tasks.js';
import { PLANS } from '../../domain/plans/plans.js';
import { skillId } from '../../domain/skills/skill.js';
import { SkillStatus } from '../../store/generated/client.js';
import { listShelf, type Shelved, SKILL_ORIGINS } from '../../store/skills/shelf.js';
import { id, instant } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import type { Granted } from '../frame/route.js';

export const skillParams = z.object({ id: skillId });
export const skillFiles = z.record(z.string(), z.string()).describe('The text of each file, by its path in the folder');
export const fileDiffs = z.array(
  z.object({ file: z.string(), patch: z.string().describe('The hunks of a unified diff') }),
);

export const versionSchema = z
  .object({
    number: z.int().describe('Counts the commits that changed it, from 1'),
    version: z.string().nullable().describe('What its frontmatter calls it'),
    status: z.enum(SkillStatus),
    commit: z.string(),
    author: z.string(),
    message: z.string(),
    problems: z.array(z.string()).describe('Why it was refused'),
    warnings: z.array(z.string()),
    evaluationId: id.nullable(),
    createdAt: instant,
    liveAt: instant.nullable().describe('Null if it has never been in use'),
  })
  .meta({ id: 'SkillVersion' });

export const entrySchema = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  version: z.string().nullable().describe('Of the text in use. Null where none is'),
  roles: z.array(z.string()),
  inputs: z.array(z.enum(TASK_TYPES)),
  outputs: z.array(z.string()).describe('What its author says that it gives'),
  origin: z.enum(SKILL_ORIGINS).describe("`folder` is an employee's, which only that employee can have"),
  replaces: z.enum(SKILL_ORIGINS).nullable().describe('The origin of what an own version takes the place of'),
  locked: z.string().nullable().describe("Why the organization's plan does not allow it"),
  minPlan: z.enum(PLANS),
  latest: versionSchema.nullable().describe("The newest version in the organization's repository, passed or not"),
  removed: z.boolean().describe('Its folder is no longer in that repository'),
  users: z.array(z.object({ id, slug: z.string(), name: z.string() })).describe('On the teams that you can see'),
});

export function entryOf({ inUse, original, latest, ...rest }: Shelved): z.input<typeof entrySchema> {
  const {
    name = rest.id,
    description = '',
    version = null,
    roles = [],
    inputs = [],
    outputs = [],
    min_tier,
  } = inUse?.skill ?? {};
  return {
    ...{ ...rest, name, description, version, roles, inputs, outputs },
    origin: inUse?.origin ?? 'own',
    replaces: original && original !== inUse ? original.origin : null,
    locked: inUse?.locked ?? null,
    minPlan: min_tier ?? 'free',
    latest: latest ?? null,
  };
}

/** A plan keeps a public skill's text back. An organization can always read its own. */
export function readable(layer: Shelved['inUse']): Shelved['inUse'] {
  return layer?.locked && layer.origin !== 'own' ? undefined : layer;
}

type Viewer = Pick<Granted, 'scope' | 'teamIds'>;

export async function findShelved({ scope, teamIds }: Viewer, key: string): Promise<Shelved | undefined> {
  return (await listShelf(scope, teamIds)).find((each) => each.id === key);
}

export async function getShelved(viewer: Viewer, key: string): Promise<Shelved> {
  const found = await findShelved(viewer, key);
  if (!found) throw notFound();
  return found;
}
