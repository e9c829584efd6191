import { createTask } from '../../../store/board/tasks.js';
import type { Row } from './row.js';
import { ANY_ROLE, ITS_TEAM, ITS_TEAM_OWNERS } from './who.js';
import type { Who, World } from './world.js';

const ITS_WORKERS: Who[] = [...ITS_TEAM_OWNERS, 'member'];

const task = ({ home, teamId }: World) => createTask(home.scope, { teamId, title: 'analysts-task', type: 'story' });
const onTask = (body?: object) => async (world: World) => ({ params: { id: (await task(world)).id }, body });
const onTeam = ({ teamId }: World) => ({ params: { id: teamId } });

async function about(world: World) {
  return { organizationId: world.home.id, taskId: (await task(world)).id };
}

/** To the analyst's team. */
async function handoff(world: World) {
  const { organizationId, taskId: sourceId } = await about(world);
  const data = {
    organizationId,
    sourceId,
    teamId: world.teamId,
    title: 'analysts-task',
    body: '',
    creates: 'test',
    status: 'triage',
  } as const;
  return world.home.scope.db.handoff.create({ data });
}

async function lesson(world: World) {
  const said = { kind: 'rejected', text: 'analysts-lesson', actionId: (await world.waiting.held()).id } as const;
  return world.home.scope.db.lesson.create({ data: { ...(await about(world)), ...said, teamId: world.teamId } });
}

/** Of the caller, who may have lost sight of its team since. */
async function mention(world: World, who: Who | 'nobody') {
  const userId = (world.people[who] ?? world.people.member).id;
  return {
    params: { id: (await world.home.scope.db.mention.create({ data: { ...(await about(world)), userId } })).id },
  };
}

export const workRows: Record<string, Row> = {
  'GET /api/v1/teams/{id}/board': { allowed: ITS_TEAM, request: (world) => task(world).then(() => onTeam(world)) },
  'GET /api/v1/tasks': { allowed: ANY_ROLE, general: true },
  'POST /api/v1/tasks': {
    allowed: ITS_WORKERS,
    request: ({ teamId }) => ({ body: { teamId, title: 'New', type: 'spec' } }),
  },
  'GET /api/v1/tasks/{id}': { allowed: ITS_TEAM, request: onTask() },
  'PATCH /api/v1/tasks/{id}': { allowed: ITS_WORKERS, request: onTask({ title: 'Renamed' }) },
  'DELETE /api/v1/tasks/{id}': { allowed: ITS_WORKERS, request: onTask() },
  'POST /api/v1/tasks/{id}/runs': { allowed: ITS_WORKERS, request: onTask(), status: 409 },
  'GET /api/v1/tasks/{id}/comments': { allowed: ITS_TEAM, request: onTask() },
  'POST /api/v1/tasks/{id}/comments': { allowed: ITS_WORKERS, request: onTask({ body: 'Seen.' }) },
  'DELETE /api/v1/mentions/{id}': { allowed: ITS_TEAM, request: mention },
  'GET /api/v1/handoffs': { allowed: ANY_ROLE, general: true, request: (world) => handoff(world).then(() => ({})) },
  'POST /api/v1/handoffs/{id}/decision': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ params: { id: (await handoff(world)).id }, body: { decision: 'decline' } }),
  },
  'GET /api/v1/teams/{id}/lessons': { allowed: ITS_TEAM, request: (world) => lesson(world).then(() => onTeam(world)) },
  'PATCH /api/v1/lessons/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ params: { id: (await lesson(world)).id }, body: { version: 1, note: 'Shorter.' } }),
  },
  'DELETE /api/v1/lessons/{id}': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => ({ params: { id: (await lesson(world)).id } }),
  },
};
