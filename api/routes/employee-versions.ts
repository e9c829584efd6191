import { z } from 'zod';
import { autonomySchema } from '../../domain/employee/autonomy.js';
import { bandSchema, ruleSchema, scheduleSchema } from '../../domain/employee/config.js';
import { diffPacks, editPack } from '../../domain/employee/edit-pack.js';
import { type Pack, validatePack } from '../../domain/employee/pack.js';
import { checkSchedule } from '../../domain/employee/schedule.js';
import { listVersions } from '../../store/employee-versions.js';
import { getEmployee } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import { applyPack } from '../../store/staff/apply-pack.js';
import { teamOfEmployee } from '../analyst/places.js';
import { idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { settleSchedules } from '../orchestration/catch-up.js';
import { requireNoRegression } from '../orchestration/evidence.js';
import { identitySchema } from '../staff/views.js';

const diff = z.array(z.object({ file: z.string(), patch: z.string().describe('The hunks of a unified diff') }));

export const editsSchema = z.strictObject({
  thresholds: z.record(z.string(), z.record(z.string(), bandSchema)).optional().describe('By KPI, then by rating'),
  rules: z.record(z.string(), ruleSchema.nullable()).optional().describe('By key. Null removes one'),
  schedule: scheduleSchema.optional(),
  autonomy: autonomySchema.optional().describe('The whole of it: what is left out takes its default'),
  ...identitySchema.shape,
});

const list = route({
  endpoint: 'GET /api/v1/employees/{id}/versions',
  summary: "An employee's versions, the newest first, each with what it changed",
  access: 'outputs.view',
  params: idParams,
  query: pageQuery,
  over: teamOfEmployee,
  response: pageOf(
    z.object({ number: z.int(), author: z.string().nullable(), builtin: z.boolean(), createdAt: z.string(), diff }),
  ),
  async handle({ scope, params, query }) {
    const page = await paginate(
      query,
      z.int32(),
      (before, take) => listVersions(scope, params.id, before, take),
      ({ number }) => number,
    );
    const items = page.items.map(({ files, previousFiles, createdAt, ...version }) => ({
      ...version,
      createdAt: createdAt.toISOString(),
      diff: previousFiles ? diffPacks(previousFiles, files) : [],
    }));
    return { ...page, items };
  },
});

const create = route({
  endpoint: 'POST /api/v1/employees/{id}/versions',
  summary:
    'Changes thresholds, rules, the schedule, the rules of autonomy, the identity or the skills, as a new version',
  access: 'employee.configure',
  params: idParams,
  over: teamOfEmployee,
  body: z.strictObject({
    basedOn: z.int32().describe('The version that was edited. If another is in force, the reply is 409'),
    preview: z.boolean().default(false).describe('Checks the change and gives its diff, and saves nothing'),
    ...editsSchema.shape,
  }),
  response: z.object({ version: z.int().describe('The one now in force'), diff }),
  async handle({ services, scope, params, body }) {
    const employee = await getEmployee(scope, params.id);
    const { slug, version } = employee;
    const pack = editPack(version.files as Pack, body);
    const changes = diffPacks(version.files as Pack, pack);
    if (body.preview) {
      checkSchedule(validatePack(pack).employee.schedule, (await getOrganization(scope)).settings.timeZone, new Date());
      return { version: version.number, diff: changes };
    }
    if (body.basedOn === version.number) await requireNoRegression(services, scope, employee, { pack });
    const saved = await applyPack(scope, { slug, pack, origin: 'custom', basedOn: body.basedOn });
    await settleSchedules(services, scope);
    return { version: saved.version.number, diff: changes };
  },
});

export const employeeVersionRoutes = [list, create] as const;
