import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import type { OpenAPIHono } from '@hono/zod-openapi';
import { Fault } from '../domain/errors.js';
import { packageRoot } from '../settings.js';

/** Serves the built portal. Any other page's address gets its index, where the portal's router takes over. */
export function servePortal(app: OpenAPIHono, root: string = join(packageRoot, 'dist/web')): void {
  if (!existsSync(root)) return;
  app.get('*', async (c, next) => {
    await next();
    // An asset's name changes with its content.
    const lasting = c.res.ok && c.req.path.startsWith('/assets/');
    c.header('Cache-Control', lasting ? 'public, max-age=31536000, immutable' : 'no-cache');
  });
  app.get('*', serveStatic({ root }));
  app.get('/assets/*', () => {
    throw new Fault('not_found', 'There is no such file. Reload the page.');
  });
  app.get('*', serveStatic({ path: join(root, 'index.html') }));
}
