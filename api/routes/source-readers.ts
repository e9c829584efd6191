import { z } from 'zod';
import { metadataOf } from '../../activities/errands/sources.js';
import { connectionName, type SourceUse, sourceUseSchema } from '../../domain/employee/config.js';
import { Fault } from '../../domain/errors.js';
import { readFields } from '../../integrations/sources/form-fields.js';
import { getEmployee } from '../../store/employees.js';
import { getLink } from '../../store/sources/links.js';
import { teamOfEmployee } from '../analyst/places.js';
import { idParams } from '../frame/fields.js';
import { type Exchange, type Granted, route } from '../frame/route.js';
import { settleSchedules } from '../orchestration/catch-up.js';
import { mayConfigure, setSourceUse } from '../sources/readers.js';

/** A scope decides what a team gets to see of the organization's data, so a team's owner cannot widen it. */
const byOwners = {
  access: 'sources.manage',
  params: idParams.extend({ name: connectionName }),
  over: teamOfEmployee,
  response: z.object({ version: z.int().describe("The employee's version now in force") }),
} as const;

async function save(
  request: Granted & Exchange,
  id: string,
  name: string,
  use: SourceUse | null,
): Promise<{ version: number }> {
  const { scope, services } = request;
  if (!mayConfigure(request, await getEmployee(scope, id)))
    throw new Fault('forbidden', 'This employee is managed for you. Only a platform admin may reconfigure it.');
  const { version } = await setSourceUse(scope, id, name, use);
  await settleSchedules(services, scope);
  return { version: version.number };
}

const set = route({
  ...byOwners,
  endpoint: 'PUT /api/v1/employees/{id}/sources/{name}',
  summary: 'Has an employee read a live source, with its own scope and cadence, as a new version',
  body: sourceUseSchema.omit({ connection: true }),
  async handle({ params: { id, name }, body, ...request }) {
    const { connection } = await getLink(request.scope, name);
    readFields(metadataOf(connection.type).scope ?? z.strictObject({}), body.scope);
    return save(request, id, name, { connection: name, ...body });
  },
});

const unset = route({
  ...byOwners,
  endpoint: 'DELETE /api/v1/employees/{id}/sources/{name}',
  summary: 'Stops an employee from reading a source, as a new version',
  handle: ({ params: { id, name }, ...request }) => save(request, id, name, null),
});

export const sourceReaderRoutes = [set, unset] as const;
