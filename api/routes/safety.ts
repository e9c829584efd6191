import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { haltedSince, setHalted } from '../../store/actions/safety.js';
import { getDeployment, sweptLately } from '../../store/deployment.js';
import { listLateEmployees } from '../../store/runs/owed-output.js';
import { instant } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';

const killSwitch = z.object({ haltedAt: instant.nullable() });

const get = route({
  endpoint: 'GET /api/v1/kill-switch',
  summary: 'Whether the organization is halted',
  access: 'outputs.view',
  over: 'any-team',
  response: killSwitch,
  handle: async ({ scope }) => ({ haltedAt: await haltedSince(scope) }),
});

const set = route({
  endpoint: 'PUT /api/v1/kill-switch',
  summary: 'Halts all runs and deliveries, approved ones too, or lets them go on',
  access: 'organization.manage',
  over: 'organization',
  body: z.object({ halted: z.boolean() }),
  response: killSwitch,
  async handle({ services, scope, body }) {
    await setHalted(scope, body.halted);
    if (!body.halted) await dispatchDue(services, scope);
    return { haltedAt: await haltedSince(scope) };
  },
});

const freshness = route({
  endpoint: 'GET /freshz',
  summary: 'For an outside monitor: 200 while the sweep runs and no scheduled output is late, else 503',
  access: 'public',
  response: z.object({ fresh: z.literal(true), sweptAt: instant }),
  // It reads PostgreSQL alone, since Temporal cannot report its own death.
  async handle({ services: { db } }) {
    const { sweptAt } = await getDeployment(db);
    if (!sweptLately(sweptAt))
      throw new Fault('unavailable', 'The sweep is not running. Check Temporal and the workers.');
    if ((await listLateEmployees(db)).length > 0)
      throw new Fault('unavailable', "An employee's scheduled output is late. The inbox says whose.");
    return { fresh: true as const, sweptAt };
  },
});

export const safetyRoutes = [get, set, freshness] as const;
