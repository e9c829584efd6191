import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { readSkillTests } from '../../domain/evals/read-cases.js';
import { checkDraft } from '../../domain/skills/check-draft.js';
import { diffSkillFiles } from '../../domain/skills/diff-files.js';
import { FOLDER_LIMITS } from '../../domain/skills/paths.js';
import { openSkillEvaluation } from '../../store/evals/open.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import { findSkillVersion } from '../../store/skills/history.js';
import { id } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import { route } from '../frame/route.js';
import { startEvaluation } from '../orchestration/evaluations.js';
import { commitSkill } from '../orchestration/skills.js';
import { fileDiffs, findShelved, readable, skillFiles, skillParams } from '../studio/views.js';

const authoring = { access: 'skills.author', over: 'organization', params: skillParams } as const;
/** JSON's escapes make a text longer. */
const withFiles = { ...authoring, maxBodyBytes: 2 * FOLDER_LIMITS.textBytes } as const;

const draft = z.strictObject({ files: skillFiles });
const message = z.string().trim().min(1, 'Say what changed, for the changelog').max(500);
const basedOn = z
  .string()
  .max(64)
  .describe('The commit of the version that was seen. After a later one, the reply is 409');
const committed = z.object({
  commit: z.string().describe('Its version joins the changelog once a worker has read it'),
});

const check = route({
  ...withFiles,
  endpoint: 'POST /api/v1/skills/{id}/check',
  summary: "A draft's problems by file and line, and how it differs from the skill in use. Nothing is saved",
  body: draft,
  response: z.object({
    findings: z.array(
      z.object({ file: z.string(), line: z.int().nullable(), message: z.string(), blocks: z.boolean() }),
    ),
    diff: fileDiffs,
  }),
  async handle({ params, body, ...viewer }) {
    const inUse = readable((await findShelved(viewer, params.id))?.inUse);
    const diff = diffSkillFiles(inUse?.files ?? {}, body.files);
    return { findings: checkDraft(params.id, body.files, diff.length > 0 ? inUse?.skill.version : undefined), diff };
  },
});

const test = route({
  ...withFiles,
  endpoint: 'POST /api/v1/skills/{id}/evaluations',
  summary: "Runs a draft's golden tests as publishing would, and commits nothing",
  body: draft,
  response: z.object({ id }),
  status: 202,
  async handle({ services, scope, params, body }) {
    await requireFeature(scope, 'private_skills');
    const ref = await openSkillEvaluation(scope, { id: params.id, files: body.files });
    await startEvaluation(services, ref);
    return { id: ref.evaluationId };
  },
});

const publish = route({
  ...withFiles,
  endpoint: 'POST /api/v1/skills/{id}/versions',
  summary: "Commits a skill to the organization's repository. It goes into use if its tests pass",
  body: draft.extend({ message, basedOn: basedOn.nullable().describe('Null for one that the repository lacks') }),
  response: committed,
  status: 202,
  handle({ services, scope, params, body }) {
    readSkillTests(body.files);
    return commitSkill(services, scope, { id: params.id, ...body });
  },
});

const rollBack = route({
  ...authoring,
  endpoint: 'POST /api/v1/skills/{id}/rollback',
  summary: 'Commits the files of an earlier version again. They are tested like any others',
  body: z.strictObject({ number: z.int32(), basedOn: basedOn.nullable(), message: message.optional() }),
  response: committed,
  status: 202,
  async handle({ services, scope, params, body: { number, basedOn, message } }) {
    const earlier = await findSkillVersion(scope, params.id, number);
    if (!earlier) throw notFound();
    if (!earlier.liveAt)
      throw new Fault('conflict', 'That version has never been in use, so there is no going back to it.');
    const usual = `Roll ${params.id} back to ${earlier.version} (${earlier.commit.slice(0, 7)})`;
    return commitSkill(services, scope, { id: params.id, files: earlier.files, basedOn, message: message ?? usual });
  },
});

const remove = route({
  ...authoring,
  endpoint: 'POST /api/v1/skills/{id}/removal',
  summary: "Deletes a skill's folder from the repository. The skill that it replaced, if any, is used again",
  body: z.strictObject({ basedOn }),
  response: z.object({ commit: z.string() }),
  status: 202,
  handle: ({ services, scope, params, body }) =>
    commitSkill(services, scope, { id: params.id, files: null, message: `Remove ${params.id}`, ...body }),
});

export const studioRoutes = [check, test, publish, rollBack, remove] as const;
