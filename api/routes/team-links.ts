import { z } from 'zod';
import { createLink, editLink, listTeamLinks, removeLink } from '../../store/board/links.js';
import { linkSchema, taskType } from '../board/schemas.js';
import { id, idParams } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import { pageOf, pageQuery, paginate } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { holds, requireAlso } from '../staff/places.js';

const UNSEEN_SENDER = 'A link shows you what the sending team finishes, so you need a role on that team too.';

const settings = z.strictObject({
  carries: taskType.describe('The type of task that sets it off, on being done'),
  creates: taskType,
  intake: linkSchema.shape.intake,
  assigneeSeatId: id.nullable().describe('A seat of the receiving team'),
  perHour: z.int().min(1).max(10_000),
});

const list = route({
  endpoint: 'GET /api/v1/team-links',
  summary: 'The links from and to the teams that you may see, or one of them',
  access: 'outputs.view',
  over: 'any-team',
  query: pageQuery.extend({ teamId: id.optional() }),
  response: pageOf(linkSchema),
  handle({ scope, teamIds, query }) {
    const teams = { in: teamIds.filter((each) => !query.teamId || each === query.teamId) };
    const where = { OR: [{ fromTeamId: teams }, { toTeamId: teams }] };
    return paginate(
      query,
      id,
      (after, take) => listTeamLinks(scope, { ...where, id: { gt: after } }, take),
      (link) => link.id,
    );
  },
});

const create = route({
  endpoint: 'POST /api/v1/team-links',
  summary: 'Have a team receive the tasks of one type that another team finishes',
  access: 'teams.manage',
  over: async ({ peek }) => ({ teamId: (await peek(z.object({ toTeamId: id }))).toTeamId }),
  body: settings
    .partial({ assigneeSeatId: true, perHour: true })
    .extend({ fromTeamId: id, toTeamId: id, intake: settings.shape.intake.default('auto') }),
  status: 201,
  response: linkSchema,
  handle({ body, ...granted }) {
    requireAlso(granted, 'outputs.view', body.fromTeamId, UNSEEN_SENDER);
    return createLink(granted.scope, body);
  },
});

const edit = route({
  endpoint: 'PATCH /api/v1/team-links/{id}',
  summary: 'Change what a link carries, and how its work is taken in',
  access: 'teams.manage',
  params: idParams,
  over: async ({ reader, params }) =>
    (await listTeamLinks(reader, { id: params.id })).map(({ to }) => ({ teamId: to.id }))[0],
  body: settings.partial(),
  response: linkSchema,
  async handle({ params, body, ...granted }) {
    const [link] = await listTeamLinks(granted.scope, { id: params.id });
    if (link && body.carries && body.carries !== link.carries)
      requireAlso(granted, 'outputs.view', link.fromTeamId, UNSEEN_SENDER);
    return editLink(granted.scope, params.id, body);
  },
});

const remove = route({
  endpoint: 'DELETE /api/v1/team-links/{id}',
  summary: 'Remove a link. Whoever manages either team may',
  access: 'teams.manage',
  params: idParams,
  over: 'any-team',
  async handle({ params, ...granted }) {
    const [link] = await listTeamLinks(granted.scope, { id: params.id });
    if (!link) throw notFound();
    if (!holds(granted, 'teams.manage', link.fromTeamId))
      requireAlso(granted, 'teams.manage', link.toTeamId, 'To remove a link, you must manage one of its two teams.');
    await removeLink(granted.scope, link.id);
  },
});

export const teamLinkRoutes = [list, create, edit, remove] as const;
