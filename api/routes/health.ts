import { route } from '../frame/route.js';

const getHealth = route({
  endpoint: 'GET /healthz',
  summary: 'Succeeds once Cadre is ready',
  access: 'public',
  response: 'application/json',
  handle: ({ c, services }) => c.json({ ready: services.ready() }, services.ready() ? 200 : 503),
});

export const healthRoutes = [getHealth];
