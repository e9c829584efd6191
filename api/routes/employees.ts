import { z } from 'zod';
import { employeeConfigSchema, scheduleSchema } from '../../domain/employee/config.js';
import { readPack } from '../../domain/employee/pack.js';
import { nextRuns } from '../../domain/employee/schedule.js';
import { builtinEmployees, readBuiltinEmployee } from '../../integrations/employee-folders.js';
import { listConnections } from '../../store/connections.js';
import { type Employee, getEmployee, listEmployees, setManaged } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import { teamOfEmployee } from '../analyst/places.js';
import { scorecardSchema } from '../analyst/schemas.js';
import { idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { hasSource, syncSchedules } from '../orchestration/schedules.js';
import { ensureEmployee } from '../orchestration/staffing.js';

const NEXT_RUNS = 5;

const summary = z
  .object({
    id: z.uuid(),
    slug: z.string(),
    name: z.string(),
    teamId: z.uuid(),
    managed: z.boolean(),
    version: z.int(),
  })
  .meta({ id: 'Employee' });

function summaryOf({ version, ...employee }: Employee): z.input<typeof summary> {
  return { ...employee, version: version.number };
}

const list = route({
  endpoint: 'GET /api/v1/employees',
  summary: 'The AI employees of the teams that the caller may see',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery,
  response: pageOf(summary),
  async handle({ scope, teamIds, query }) {
    const visible = (await listEmployees(scope)).filter(({ teamId }) => teamIds.includes(teamId)).map(summaryOf);
    return paginate(
      query,
      z.uuid(),
      async (after = '') => visible.filter(({ id }) => id > after),
      ({ id }) => id,
    );
  },
});

const get = route({
  endpoint: 'GET /api/v1/employees/{id}',
  summary: "An employee's charter, schedule, scorecard and rules",
  access: 'outputs.view',
  params: idParams,
  over: teamOfEmployee,
  response: summary.extend({
    charter: z.string(),
    persona: z.string(),
    schedule: scheduleSchema,
    timeZone: z.string(),
    nextRuns: z.array(z.string()).describe('Empty until one of its sources is connected'),
    scorecard: scorecardSchema,
    measures: employeeConfigSchema.shape.measures,
    rules: employeeConfigSchema.shape.escalation,
    autonomy: employeeConfigSchema.shape.autonomy,
  }),
  async handle({ scope, params }) {
    const [employee, { settings }, connections] = await Promise.all([
      getEmployee(scope, params.id),
      getOrganization(scope),
      listConnections(scope),
    ]);
    const { employee: profile, escalation: rules, ...config } = employee.config;
    const { schedule } = profile;
    const upcoming = hasSource(employee, connections)
      ? nextRuns(schedule, settings.timeZone, new Date(), NEXT_RUNS)
      : [];
    return {
      ...summaryOf(employee),
      ...config,
      rules,
      schedule,
      timeZone: settings.timeZone,
      nextRuns: upcoming.map((at) => at.toISOString()),
    };
  },
});

const candidates = route({
  endpoint: 'GET /api/v1/candidates',
  summary: 'The built-in employees that the organization has not hired',
  access: 'employee.configure',
  over: 'organization',
  response: pageOf(z.object({ slug: z.string(), name: z.string(), charter: z.string() })),
  async handle({ scope }) {
    const hired = (await listEmployees(scope)).map(({ slug }) => slug);
    const open = (await builtinEmployees()).filter((slug) => !hired.includes(slug));
    const items = open.map(async (slug) => {
      const { employee, charter } = readPack((await readBuiltinEmployee(slug)) ?? {});
      return { slug, name: employee.name, charter };
    });
    return { items: await Promise.all(items), nextCursor: null };
  },
});

const hire = route({
  endpoint: 'POST /api/v1/employees',
  summary: 'Hires a built-in employee',
  access: 'employee.configure',
  over: 'organization',
  body: z.object({ slug: z.string().max(100) }),
  response: summary,
  status: 201,
  async handle({ services, scope, body }) {
    const employee = await ensureEmployee(scope, body.slug);
    await syncSchedules(services, scope);
    return summaryOf(employee);
  },
});

const manage = route({
  endpoint: 'PATCH /api/v1/employees/{id}',
  summary: 'Sets whether only a platform admin may reconfigure an employee',
  access: 'managed_employee.configure',
  params: idParams,
  over: teamOfEmployee,
  body: z.object({ managed: z.boolean() }),
  response: summary,
  async handle({ scope, params, body }) {
    const employee = await getEmployee(scope, params.id);
    await setManaged(scope, employee, body.managed);
    return summaryOf({ ...employee, ...body });
  },
});

export const employeeRoutes = [list, get, candidates, hire, manage] as const;
