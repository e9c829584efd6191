import { z } from 'zod';
import { editPack } from '../../domain/employee/edit-pack.js';
import type { Pack } from '../../domain/employee/pack.js';
import { spendSchema as spend } from '../../domain/models/spend.js';
import { summarySchema } from '../../domain/replay/summary.js';
import { readSkillFolder } from '../../domain/skills/read-skill.js';
import { skillId } from '../../domain/skills/skill.js';
import { readAtOnce } from '../../store/at-once.js';
import { getEmployee } from '../../store/employees.js';
import { ReplayStatus } from '../../store/generated/client.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import { reportReplay, teamOfReplay } from '../../store/replay/report.js';
import { teamOfEmployee } from '../analyst/places.js';
import { id, idParams } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { assignmentSchema } from '../models/schemas.js';
import { startReplay } from '../orchestration/replays.js';
import { editsSchema } from './employee-versions.js';

const start = route({
  endpoint: 'POST /api/v1/employees/{id}/replays',
  summary: "Tries a change on the employee's last month of work. Nothing is saved, proposed or sent",
  access: 'employee.run',
  params: idParams,
  over: teamOfEmployee,
  body: z.strictObject({
    edits: editsSchema.optional().describe('As for a new version'),
    skill: z
      .strictObject({ id: skillId, files: z.record(z.string(), z.string()) })
      .optional()
      .describe('A draft of a skill, by its files. It is switched on for the replay'),
    models: assignmentSchema.optional().describe("In place of the seat's"),
    withModel: z
      .boolean()
      .default(false)
      .describe('Has a model write the latest drafts on each side, which costs money'),
  }),
  response: z.object({ id }),
  status: 202,
  async handle({ services, scope, params, body: { edits, skill, ...rest } }) {
    const employee = await getEmployee(scope, params.id);
    const pack = edits && editPack(employee.version.files as Pack, edits);
    if (skill) await requireFeature(scope, 'private_skills');
    const draft = skill && readSkillFolder(skill.id, skill.files).skill;
    return { id: await startReplay(services, scope, employee, { ...rest, pack, skill: draft }) };
  },
});

const read = route({
  endpoint: 'GET /api/v1/replays/{id}',
  summary: "A replay's progress, and then the ratings, flags and drafts that would differ, and the cost",
  access: 'employee.run',
  params: idParams,
  over: ({ reader, params }) => teamOfReplay(reader, params.id),
  response: z.object({
    id,
    status: z.enum(ReplayStatus),
    withModel: z.boolean(),
    problem: z.string().nullable().describe('Why it failed'),
    done: z.int(),
    total: z.int().describe('Days and tasks'),
    summary: summarySchema.nullable().describe('Null until it has completed'),
    cost: z.object({ spent: spend.describe('By the replay'), recorded: spend.describe('By the runs that it repeats') }),
  }),
  handle: ({ scope, params }) => readAtOnce(scope, (reader) => reportReplay(reader, params.id)),
});

export const replayRoutes = [start, read] as const;
