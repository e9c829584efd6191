import type { z } from 'zod';
import type { Capability } from '../../domain/access.js';
import type { Endpoint, ReplyOf, RequestOf } from '../client.js';
import { authorize } from '../frame/authorize.js';
import type { Caller } from '../frame/caller.js';
import { type Input, parseInput } from '../frame/input.js';
import type { Exchange, Route } from '../frame/route.js';
import { boardRoutes } from '../routes/board.js';
import { commentRoutes } from '../routes/comments.js';
import { dashboardRoutes } from '../routes/dashboard.js';
import { employeeRoutes } from '../routes/employees.js';
import { figureRoutes } from '../routes/figures.js';
import { inboxRoutes } from '../routes/inbox.js';
import { meRoutes } from '../routes/me.js';
import { taskRoutes } from '../routes/tasks.js';
import { teamRoutes } from '../routes/teams.js';

/** The one change that a tool can make. So none can approve, whatever it is asked. */
const THE_WRITE = 'POST /api/v1/tasks';

const REACHABLE: Route[] = [
  ...[meRoutes, teamRoutes, employeeRoutes, dashboardRoutes, figureRoutes],
  ...[boardRoutes, taskRoutes, commentRoutes, inboxRoutes],
]
  .flat()
  .filter(({ endpoint }) => endpoint.startsWith('GET ') || endpoint === THE_WRITE);

export type CallRoute = <E extends Extract<Endpoint, `GET ${string}` | typeof THE_WRITE>>(
  endpoint: E,
  request: RequestOf<E>,
) => Promise<ReplyOf<E>>;

/** Calls the API's own routes as the caller: their check of access, their validation, their handler and their reply. */
export function routesFor({ c, services, auth }: Exchange, caller: Caller): CallRoute {
  const exchange = { c, services, auth };

  async function call(endpoint: string, given: { params?: object; query?: object; body?: object }): Promise<unknown> {
    const route = REACHABLE.find((each) => each.endpoint === endpoint);
    if (!route) throw new Error(`A tool cannot reach ${endpoint}.`);
    const input: Input = {
      params: () => route.params && parseInput(route.params, given.params),
      query: () => route.query && parseInput(route.query, given.query ?? {}),
      body: async () => route.body && parseInput(route.body, given.body),
      peek: async (fields) => parseInput(fields, given.body),
    };
    const { access, over } = route;
    const known = over ? await authorize(exchange, caller, access as Capability, over, input) : { caller };
    const parts = { params: input.params(), query: input.query(), body: await input.body() };
    const result = await route.handle({ ...exchange, ...known, ...parts });
    return JSON.parse(JSON.stringify((route.response as z.ZodType).parse(result)));
  }
  return call as CallRoute;
}
