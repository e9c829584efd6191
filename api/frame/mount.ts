import type { OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { cors } from 'hono/cors';
import { CAPABILITIES, type Capability } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import { authorize } from './authorize.js';
import { identify } from './caller.js';
import { refuseCrossSite } from './cross-site.js';
import { describeRoute } from './document.js';
import { type Input, inputOf } from './input.js';
import type { Exchange, Route } from './route.js';

/** Serves and documents each route. One that does not say who may call it stops the start. */
export function mountRoutes(app: OpenAPIHono, routes: readonly Route[], shared: Omit<Exchange, 'c'>): void {
  for (const route of routes) {
    const [method = '', path = ''] = route.endpoint.split(' ');
    checkDeclaration(route, routes);
    app.openAPIRegistry.registerPath(describeRoute(route, method, path));
    const pattern = path.replaceAll(/{(\w+)}/g, ':$1');
    const origin = guestOrigin(route, shared);
    if (origin) app.use(pattern, cors({ origin, credentials: true, allowMethods: [method], maxAge: 600 }));
    app.on(method, pattern, async (c) => {
      const exchange = { ...shared, c };
      const input = inputOf(c, route);
      const known = await admit(exchange, route, input);
      const request = { ...exchange, ...known, params: input.params(), query: input.query(), body: await input.body() };
      return reply(c, route, await route.handle(request));
    });
  }
}

function checkDeclaration({ endpoint, access, over, params }: Route, routes: readonly Route[]): void {
  const open = access === 'public' || access === 'signed-in';
  if (open ? over : !(CAPABILITIES.includes(access) && over)) {
    throw new Error(`${endpoint} must be public, signed-in, or name a capability and what it is held over.`);
  }
  const unchecked = [...endpoint.matchAll(/{(\w+)}/g)].find(([, name = '']) => !params?.shape[name]);
  if (unchecked) throw new Error(`${endpoint} has no schema for ${unchecked[0]}.`);
  if (routes.filter((other) => other.endpoint === endpoint).length > 1)
    throw new Error(`${endpoint} is declared twice.`);
}

function guestOrigin({ fromTemporalUi }: Route, { services }: Pick<Exchange, 'services'>): string | undefined {
  return fromTemporalUi && services.temporalUiUrl ? new URL(services.temporalUiUrl).origin : undefined;
}

async function admit(exchange: Exchange, route: Route, input: Input): Promise<object> {
  const { access, over } = route;
  if (access === 'public') {
    refuseCrossSite(exchange);
    return {};
  }
  const caller = await identify(exchange);
  if (route.forAssistants && !caller.token)
    throw new Fault(
      'unauthenticated',
      'Send a token as "Authorization: Bearer". My account, in the portal, makes one.',
    );
  if (caller.token?.forAssistant && !route.forAssistants)
    throw new Fault('forbidden', "This is an assistant's token. It opens POST /mcp and nothing else.");
  if (caller.via === 'session' || route.forAssistants) refuseCrossSite(exchange, guestOrigin(route, exchange));
  return over ? authorize(exchange, caller, access as Capability, over, input) : { caller };
}

function reply(c: Context, { response, status = 200 }: Route, result: unknown): Response {
  if (!response) return c.body(null, 204);
  if (typeof response !== 'string') return c.json(response.parse(result), status);
  // Through the context, which holds a renewed cookie.
  return c.newResponse((result as Response).body, result as Response);
}
