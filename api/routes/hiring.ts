import { z } from 'zod';
import { DIALS } from '../../domain/actions/gate.js';
import { analyzes, type EmployeeConfig } from '../../domain/employee/config.js';
import { monogramOf } from '../../domain/employee/monogram.js';
import { readPack } from '../../domain/employee/pack.js';
import { Fault } from '../../domain/errors.js';
import { GENERALIST } from '../../domain/staff/generalist.js';
import { builtinEmployees, readBuiltinEmployee } from '../../integrations/employee-folders.js';
import { findSeat } from '../../store/chart/occupant.js';
import { listEverHired } from '../../store/employees.js';
import { configInForce } from '../../store/skills/in-force.js';
import { defaultName } from '../../store/staff/hire.js';
import { id, name } from '../frame/fields.js';
import { pageOf } from '../frame/paging.js';
import { type Granted, route } from '../frame/route.js';
import { assignmentSchema } from '../models/schemas.js';
import { ensureEmployee, hireBuiltin, settleStaff } from '../orchestration/staffing.js';
import { holds } from '../staff/places.js';
import { documentIds, employeeSummary, identitySchema, skillSchema, skillViews, summaryOf } from '../staff/views.js';

/** An employee that reads sources opens the organization's figures to its team, which one team's owner may not decide. */
function mayHire(granted: Granted, { employee }: EmployeeConfig): boolean {
  return employee.sources.length === 0 || holds(granted, 'employee.configure', granted.organization.id);
}

const candidates = route({
  endpoint: 'GET /api/v1/candidates',
  summary: 'The built-in employees that the organization has never hired, or all that you can hire into a team',
  access: 'employee.configure',
  query: z.object({ teamId: id.optional() }),
  over: ({ reader, query }) => ({ scopeId: query.teamId ?? reader.organizationId }),
  response: pageOf(
    z.object({
      slug: z.string(),
      title: z.string().describe("The folder's own name for it"),
      name: z.string().describe('The same, with a number if a colleague has that name'),
      monogram: z.string(),
      charter: z.string(),
      persona: z.string(),
      analyzes: z.boolean(),
      skills: z.array(skillSchema),
      trainingDays: z.int().describe('Unless this is 0, it starts in shadow or in training'),
    }),
  ),
  async handle({ query, ...granted }) {
    const { scope } = granted;
    const hired = query.teamId ? [] : [GENERALIST, ...(await listEverHired(scope)).map(({ slug }) => slug)];
    const open = (await builtinEmployees()).filter((slug) => !hired.includes(slug));
    const items = open.map(async (slug) => {
      const config = readPack((await readBuiltinEmployee(slug)) ?? {});
      if (!mayHire(granted, config)) return [];
      const { name: title, monogram = monogramOf(title) } = config.employee;
      const skills = skillViews(await configInForce(scope, { config }));
      const offer = { slug, title, name: await defaultName(scope, title), monogram, skills };
      return { ...config, ...offer, analyzes: analyzes(config), trainingDays: config.autonomy.trainingDays };
    });
    return { items: (await Promise.all(items)).flat(), nextCursor: null };
  },
});

const placement = z.object({
  seatId: id.optional().describe('An open seat'),
  teamId: id.optional().describe("Or a team, which gets a new seat. With neither, the folder's own team, once"),
});

const hire = route({
  endpoint: 'POST /api/v1/employees',
  summary: 'Hires a built-in employee',
  access: 'employee.configure',
  async over({ reader, peek }) {
    const { seatId, teamId = reader.organizationId } = await peek(placement);
    return seatId ? findSeat(reader, seatId) : { scopeId: teamId };
  },
  body: placement.extend({
    slug: z.string().max(100).describe('The name of its folder'),
    title: name.optional().describe("For the `generalist`: the role that it fills. Default: its seat's"),
    ...identitySchema.shape,
    documentIds: documentIds.optional(),
    models: assignmentSchema.optional(),
    dial: z.enum(DIALS).optional().describe('Default: shadow. Past `draft_only` only with no training to serve'),
  }),
  response: employeeSummary,
  status: 201,
  async handle({ body: { slug, seatId, teamId, ...terms }, ...granted }) {
    const { services, scope } = granted;
    const pack = await readBuiltinEmployee(slug);
    if (pack && !mayHire(granted, readPack(pack)))
      throw new Fault('forbidden', "This role reads the organization's sources, so an owner must hire it.");
    if (terms.title && slug !== GENERALIST) throw new Fault('invalid', 'Only the generalist is given a title.');
    if (seatId && teamId) throw new Fault('invalid', 'Give a seatId or a teamId, not both.');
    const place = seatId ? { seatId } : teamId && { teamId };
    if (!place && Object.keys(terms).length > 0)
      throw new Fault('invalid', `To set ${Object.keys(terms).join(', ')}, give the seatId or teamId to hire into.`);
    const employee = place
      ? await hireBuiltin(scope, services.settings, { ...terms, role: slug, place })
      : await ensureEmployee(scope, slug);
    await settleStaff(services, scope);
    return summaryOf(employee);
  },
});

export const hiringRoutes = [candidates, hire] as const;
