import { z } from 'zod';
import { DIALS } from '../../domain/actions/gate.js';
import { skillId } from '../../domain/skills/skill.js';
import { hireFor } from '../../domain/templates/gaps.js';
import { matchSeats } from '../../domain/templates/roster.js';
import { METHOD, MOST_SUGGESTIONS, suggestSkills } from '../../domain/templates/suggest.js';
import type { TeamDefinition } from '../../domain/templates/template.js';
import { getSeat } from '../../store/chart/occupant.js';
import { unitIn } from '../../store/chart/units.js';
import { listLibrary } from '../../store/skills/library.js';
import { listPresentSeats, restoreSeat } from '../../store/templates/rosters.js';
import { findUse } from '../../store/templates/uses.js';
import { id, idParams, name } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { teamOfSeat, unitItself } from '../staff/places.js';
import { gapReport, gapReportSchema } from '../templates/gap-report.js';
import { loadStaffing } from '../templates/staffing.js';

const find = route({
  endpoint: 'GET /api/v1/teams/{id}/gaps',
  summary: 'The seats that a team lacks, by its template and its backlog, and which of them an AI could fill',
  access: 'outputs.view',
  params: idParams,
  over: unitItself,
  response: gapReportSchema,
  handle: ({ scope, chart, params }) => gapReport(scope, unitIn(chart, 'team', params.id).id),
});

const restore = route({
  endpoint: 'POST /api/v1/teams/{id}/template-seats',
  summary: "Open a seat that the team's template has and the team lacks",
  access: 'teams.manage',
  params: idParams,
  over: unitItself,
  body: z.strictObject({ key: skillId }),
  response: z.object({ id }),
  handle: ({ scope, chart, params, body }) => restoreSeat(scope, unitIn(chart, 'team', params.id).id, body.key),
});

const prefill = route({
  endpoint: 'GET /api/v1/seats/{id}/prefill',
  summary: "What to hire into a seat, by its team's template or else by its name",
  access: 'employee.configure',
  params: idParams,
  over: teamOfSeat,
  response: z.object({
    template: z.string().nullable().describe('The name of the template that says so'),
    folder: z.string().nullable(),
    skills: z.array(z.string()).describe("From the library, beside the folder's own"),
    unavailable: z.array(z.string()).describe('Those that the template names, and the plan or the library lacks'),
    dial: z.enum(DIALS).nullable(),
  }),
  async handle({ scope, params }) {
    const { id: seatId, teamId, role } = await getSeat(scope, params.id);
    const [use, staffing] = [await findUse<TeamDefinition>(scope, teamId), await loadStaffing(scope)];
    const roster = use?.template.definition.seats ?? [];
    const matched = matchSeats(roster, use?.parts ?? {}, await listPresentSeats(scope, teamId));
    const plan = roster.find(({ key }) => matched.get(key)?.id === seatId);
    if (!use || !plan?.folder)
      return { template: null, folder: null, skills: [], unavailable: [], dial: null, ...hireFor(role, staffing) };
    const skills = plan.skills.filter((wanted) => staffing.library.some((skill) => skill.id === wanted));
    const unavailable = plan.skills.filter((wanted) => !skills.includes(wanted));
    return { ...plan, template: use.template.definition.name, skills, unavailable };
  },
});

const suggestion = z.object({ id: z.string(), name: z.string(), reason: z.string() });

const suggest = route({
  endpoint: 'GET /api/v1/skill-suggestions',
  summary: 'Skills of the library that suit a role, each with its reason',
  access: 'employee.configure',
  over: 'any-team',
  query: z.object({ role: name, description: z.string().max(500).default('') }),
  response: z.object({
    method: z.string().describe('How they were chosen'),
    items: z.array(suggestion).describe(`The best ${MOST_SUGGESTIONS} that the plan allows`),
    locked: z.array(suggestion.extend({ locked: z.string() })).describe('Those that it does not'),
  }),
  async handle({ scope, query }) {
    const library = (await listLibrary(scope)).map(({ skill, locked }) => ({ ...skill, locked }));
    const all = suggestSkills(query.role, query.description, library).map(({ skill, reason }) => ({
      ...skill,
      reason,
    }));
    return {
      method: METHOD,
      items: all.filter(({ locked }) => !locked).slice(0, MOST_SUGGESTIONS),
      locked: all.flatMap(({ locked, ...each }) => (locked ? { ...each, locked } : [])).slice(0, MOST_SUGGESTIONS),
    };
  },
});

export const gapRoutes = [find, restore, prefill, suggest] as const;
