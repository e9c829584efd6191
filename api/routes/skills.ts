import { z } from 'zod';
import { diffSkillFiles } from '../../domain/skills/diff-files.js';
import type { SkillFiles } from '../../domain/skills/skill.js';
import { findSkillVersion, listSkillVersions } from '../../store/skills/history.js';
import { listShelf } from '../../store/skills/shelf.js';
import { notFound } from '../frame/input.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import {
  entryOf,
  entrySchema,
  fileDiffs,
  getShelved,
  readable,
  skillFiles,
  skillParams,
  versionSchema,
} from '../studio/views.js';

const reading = { access: 'outputs.view', over: 'any-team' } as const;
const versionNumber = z.coerce.number<number>().pipe(z.int32().min(0));

const list = route({
  ...reading,
  endpoint: 'GET /api/v1/skills',
  summary: "The library, and the skills in the folders of your teams' employees",
  response: pageOf(entrySchema),
  handle: async ({ scope, teamIds }) => ({ items: (await listShelf(scope, teamIds)).map(entryOf), nextCursor: null }),
});

const read = route({
  ...reading,
  endpoint: 'GET /api/v1/skills/{id}',
  summary: 'A skill with its files. Those of a locked public skill are left out',
  params: skillParams,
  response: entrySchema.extend({
    body: z.string().describe('The instructions in use, as Markdown'),
    files: skillFiles.describe('Those in use'),
    newest: skillFiles.describe('What an edit starts from: those of `latest`, even if it was refused, or else `files`'),
  }),
  async handle({ params, ...viewer }) {
    const shelved = await getShelved(viewer, params.id);
    const { skill, files = {} } = readable(shelved.inUse) ?? {};
    const { latest, removed, inUse } = shelved;
    const newest = latest && !(removed && inUse) && (await findSkillVersion(viewer.scope, params.id, latest.number));
    return { ...entryOf(shelved), body: skill?.body ?? '', files, newest: newest ? newest.files : files };
  },
});

const changelog = route({
  ...reading,
  endpoint: 'GET /api/v1/skills/{id}/versions',
  summary: "A skill's changelog, the newest first",
  params: skillParams,
  query: pageQuery,
  response: pageOf(versionSchema),
  handle: ({ scope, params, query }) =>
    paginate(
      query,
      z.int32(),
      (before, take) => listSkillVersions(scope, params.id, before, take),
      ({ number }) => number,
    ),
});

const compare = route({
  ...reading,
  endpoint: 'GET /api/v1/skills/{id}/diff',
  summary: "The difference between two of a skill's versions, by number. 0 is the skill that they replace, or nothing",
  params: skillParams,
  query: z.object({ from: versionNumber, to: versionNumber }),
  response: z.object({ diff: fileDiffs }),
  async handle({ params, query, ...viewer }) {
    async function filesOf(number: number): Promise<SkillFiles> {
      if (number === 0) return readable((await getShelved(viewer, params.id)).original)?.files ?? {};
      const version = await findSkillVersion(viewer.scope, params.id, number);
      if (!version) throw notFound();
      return version.files;
    }
    return { diff: diffSkillFiles(await filesOf(query.from), await filesOf(query.to)) };
  },
});

export const skillRoutes = [list, read, changelog, compare] as const;
