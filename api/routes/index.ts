import { healthRoutes } from './health.js';
import { linkRoutes } from './links.js';
import { meRoutes } from './me.js';
import { sessionRoutes } from './sessions.js';

/** Every route. The app, the OpenAPI document and the typed client are all made from this list. */
export const routes = [...healthRoutes, ...sessionRoutes, ...linkRoutes, ...meRoutes] as const;
