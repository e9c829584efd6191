import { addEntity } from '../../../store/memory/entity-changes.js';
import { addStatement } from '../../../store/memory/statement-changes.js';
import type { Row } from './row.js';
import { ITS_TEAM, ITS_TEAM_OWNERS } from './who.js';
import type { World } from './world.js';

const byCommand = ({ home }: World) => ({ ...home.scope, actor: { type: 'command' } }) as const;
const said = { relation: 'note', text: 'analysts-knowledge' } as const;

const entity = (world: World) =>
  addEntity(byCommand(world), world.teamId, { kind: 'component', name: world.unique('analysts-knowledge') });
const statement = async (world: World) => addStatement(byCommand(world), (await entity(world)).id, said);
const on = (make: typeof entity | typeof statement, body?: object) => async (world: World) => ({
  params: { id: (await make(world)).id },
  body,
});

export const knowledgeRows: Record<string, Row> = {
  'GET /api/v1/teams/{id}/entities': {
    allowed: ITS_TEAM,
    request: (world) => entity(world).then(() => ({ params: { id: world.teamId } })),
  },
  'POST /api/v1/teams/{id}/entities': {
    allowed: ITS_TEAM_OWNERS,
    request: ({ teamId, unique }) => ({ params: { id: teamId }, body: { kind: 'feature', name: unique('Export') } }),
  },
  'GET /api/v1/entities/{id}': { allowed: ITS_TEAM, request: on(entity) },
  'PATCH /api/v1/entities/{id}': { allowed: ITS_TEAM_OWNERS, request: on(entity, { version: 1, kind: 'feature' }) },
  'POST /api/v1/entities/{id}/merge': {
    allowed: ITS_TEAM_OWNERS,
    request: async (world) => on(entity, { intoId: (await entity(world)).id })(world),
  },
  'DELETE /api/v1/entities/{id}': { allowed: ITS_TEAM_OWNERS, request: on(entity) },
  'GET /api/v1/entities/{id}/statements': {
    allowed: ITS_TEAM,
    request: async (world) => ({ params: { id: (await statement(world)).subjectId as string } }),
  },
  'POST /api/v1/entities/{id}/statements': { allowed: ITS_TEAM_OWNERS, request: on(entity, said) },
  'PATCH /api/v1/statements/{id}': { allowed: ITS_TEAM_OWNERS, request: on(statement, { version: 1, text: 'New' }) },
  'DELETE /api/v1/statements/{id}': { allowed: ITS_TEAM_OWNERS, request: on(statement) },
};
