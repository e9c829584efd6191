import type { OpenAPIHono, RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { ORGANIZATION_HEADER } from './caller.js';
import { PROBLEM_TYPE, problemSchema } from './problems.js';
import type { Route } from './route.js';

const organizationHeader = z.object({
  [ORGANIZATION_HEADER]: z.string().optional().describe("The organization's slug. A token needs none"),
});

function success({ response, status = 200 }: Route): RouteConfig['responses'] {
  if (!response) return { 204: { description: 'Done' } };
  const content = typeof response === 'string' ? { [response]: {} } : { 'application/json': { schema: response } };
  return { [status]: { description: 'Done', content } };
}

export function describeRoute(route: Route, method: string, path: string): RouteConfig {
  const { summary, access, over, params, query, body, multipart, forAssistants } = route;
  const mediaType = multipart ? 'multipart/form-data' : 'application/json';
  return {
    method: method.toLowerCase() as RouteConfig['method'],
    path,
    summary,
    'x-capability': access,
    security: access === 'public' ? [] : [{ token: [] }, ...(forAssistants ? [] : [{ session: [] }])],
    request: {
      params,
      query,
      headers: over && over !== 'deployment' ? organizationHeader : undefined,
      body: body && { required: true, content: { [mediaType]: { schema: body } } },
    },
    responses: {
      ...success(route),
      default: { description: 'A problem', content: { [PROBLEM_TYPE]: { schema: problemSchema } } },
    },
  };
}

export function buildDocument(app: OpenAPIHono, cookieName: string): object {
  const registry = app.openAPIRegistry;
  registry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  registry.registerComponent('securitySchemes', 'session', { type: 'apiKey', in: 'cookie', name: cookieName });
  return app.getOpenAPI31Document({ openapi: '3.1.0', info: { title: 'Cadre', version: '1' } });
}
