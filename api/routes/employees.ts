import { z } from 'zod';
import { employeeConfigSchema, scheduleSchema } from '../../domain/employee/config.js';
import { nextRuns } from '../../domain/employee/schedule.js';
import { Fault } from '../../domain/errors.js';
import { listConnections } from '../../store/connections.js';
import { getEmployee, listEmployees, setManaged } from '../../store/employees.js';
import { getOrganization } from '../../store/organizations.js';
import { configInForce } from '../../store/skills/in-force.js';
import { teamOfEmployee } from '../analyst/places.js';
import { scorecardSchema } from '../analyst/schemas.js';
import { idParams } from '../frame/fields.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { isScheduled } from '../orchestration/schedules.js';
import { employeeSummary, skillSchema, skillViews, summaryOf } from '../staff/views.js';

const NEXT_RUNS = 5;

const list = route({
  endpoint: 'GET /api/v1/employees',
  summary: 'The AI employees of the teams that the caller may see. Those who have left are on the chart',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery,
  response: pageOf(employeeSummary),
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
  summary: "An employee's charter, skills, schedule, scorecard and rules",
  access: 'outputs.view',
  params: idParams,
  over: teamOfEmployee,
  response: employeeSummary.extend({
    charter: z.string(),
    persona: z.string(),
    skills: z.array(skillSchema),
    schedule: scheduleSchema,
    timeZone: z.string(),
    nextRuns: z.array(z.string()).describe('Empty while it is paused, and until one of its sources is connected'),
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
    const upcoming = isScheduled(employee, connections)
      ? nextRuns(schedule, settings.timeZone, new Date(), NEXT_RUNS)
      : [];
    return {
      ...summaryOf(employee),
      ...config,
      skills: skillViews(await configInForce(scope, employee)),
      rules,
      schedule,
      timeZone: settings.timeZone,
      nextRuns: upcoming.map((at) => at.toISOString()),
    };
  },
});

const manage = route({
  endpoint: 'PATCH /api/v1/employees/{id}',
  summary: 'Sets whether only a platform admin may reconfigure an employee',
  access: 'managed_employee.configure',
  params: idParams,
  over: teamOfEmployee,
  body: z.object({ managed: z.boolean() }),
  response: employeeSummary,
  async handle({ scope, organization, params, body }) {
    if (organization.managed)
      throw new Fault('conflict', 'The whole organization is managed. Lift that first, on the Organizations page.');
    const employee = await getEmployee(scope, params.id);
    await setManaged(scope, employee, body.managed);
    return summaryOf({ ...employee, ...body });
  },
});

export const employeeRoutes = [list, get, manage] as const;
