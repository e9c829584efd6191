import type { Call } from '../../support/api.js';
import type { Who, World } from './world.js';

export interface Row {
  allowed: Who[] | 'signed-in' | 'public';
  /** Made afresh for each caller. Whatever it names must belong to the analyst's team. */
  request?: (world: World, who: Who | 'nobody') => Call | Promise<Call>;
  /** The request names nothing of the first organization, so the outsider may make it in their own. */
  general?: boolean;
  /** It is in no organization, so the outsider gets 403 like anybody else, not 404. */
  ofDeployment?: boolean;
  /** What those allowed get, where a success would be costly to arrange and another test shows it. Default: any 2xx. */
  status?: number;
}

export const teammate = async (world: World) => ({ params: { id: (await world.newTeammate()).id } });
export const employee =
  (more: Call = {}) =>
  (world: World) => ({ params: { id: world.analyst.id }, ...more });
export const run =
  (key = '') =>
  (world: World) => ({ params: { id: world.runId, key }, query: { revision: 1 } });
export const waiting = (kind: keyof World['waiting'], body?: object) => async (world: World) => ({
  params: { id: (await world.waiting[kind]()).id },
  body,
});
