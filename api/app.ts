import { OpenAPIHono } from '@hono/zod-openapi';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { Fault } from '../domain/errors.js';
import { buildDocument } from './frame/document.js';
import { mountRoutes } from './frame/mount.js';
import { explainOutage, problemReply } from './frame/problems.js';
import { route } from './frame/route.js';
import { traceRequests } from './frame/trace.js';
import { servePortal } from './portal.js';
import { routes } from './routes/index.js';
import type { Services } from './services.js';
import { createAuth } from './sign-in/auth.js';

const SELF = ["'self'"];
const NONE = ["'none'"];

const CONTENT_SECURITY_POLICY = {
  defaultSrc: SELF,
  imgSrc: [...SELF, 'data:'],
  objectSrc: NONE,
  baseUri: NONE,
  formAction: SELF,
  frameAncestors: NONE,
};

export async function createApp(services: Services): Promise<OpenAPIHono> {
  const auth = await createAuth(services);
  const app = new OpenAPIHono();
  app.onError(async (error, c) => problemReply(c, await explainOutage(services.db, error), services.log));
  const noRoute = (): Fault => new Fault('not_found', 'There is no such route. /api/v1/openapi.json lists them.');
  app.notFound((c) => problemReply(c, noRoute(), services.log));

  app.use(
    traceRequests(services.reportSpan),
    secureHeaders({
      contentSecurityPolicy: CONTENT_SECURITY_POLICY,
      xFrameOptions: 'DENY',
      referrerPolicy: 'same-origin',
      strictTransportSecurity: services.settings.url?.startsWith('https:') ? 'max-age=15552000' : false,
    }),
    async (c, next) => {
      await next();
      if (!c.res.headers.has('Cache-Control')) c.res.headers.set('Cache-Control', 'no-store');
    },
  );

  let document: object | undefined;
  const getDocument = route({
    endpoint: 'GET /api/v1/openapi.json',
    summary: 'This document',
    access: 'public',
    response: 'application/json',
    handle() {
      document ??= buildDocument(app, auth.cookieName);
      return Response.json(document);
    },
  });
  mountRoutes(app, [...routes, getDocument], { services, auth });
  app.all('/api/*', (c) => c.notFound());
  // An MCP client tries these for a stream and for OAuth, and must not be given the portal's page.
  app.all('/mcp', (c) => {
    c.header('Allow', 'POST');
    throw new HTTPException(405, { message: 'The MCP server keeps no session and no stream. Use POST.' });
  });
  app.all('/.well-known/*', (c) => c.notFound());
  servePortal(app);
  return app;
}
