import { TimeoutFailure, WorkflowFailedError } from '@temporalio/client';
import { z } from 'zod';
import { metadataOf } from '../../activities/errands/sources.js';
import { connectionName } from '../../domain/employee/config.js';
import { Fault } from '../../domain/errors.js';
import { sourceCheckWorkflowId } from '../../domain/work.js';
import { fieldsOf, formField, readFields } from '../../integrations/sources/form-fields.js';
import type { OAuthConfig, OAuthSecret } from '../../integrations/sources/live/oauth.js';
import { labelOf } from '../../integrations/sources/read-source.js';
import { SOURCE_ADAPTERS } from '../../integrations/sources/registry.js';
import { EXPORTS_CONNECTION } from '../../store/connections.js';
import { listEmployees } from '../../store/employees.js';
import { refuseDemo } from '../../store/organizations.js';
import { disconnectSource, getLink, listLinks } from '../../store/sources/links.js';
import type { sourceCheck } from '../../workflows/index.js';
import { instant } from '../frame/fields.js';
import { pageOf } from '../frame/paging.js';
import { route } from '../frame/route.js';
import { askConsent, connectNow, finishConsent, redirectUri } from '../sources/connect.js';
import { mayConfigure, setSourceUse, sourceUseOf } from '../sources/readers.js';

const owners = { access: 'sources.manage', over: 'organization' } as const;
const params = z.object({ name: connectionName });
const values = z.record(z.string(), z.unknown());
const fields = z.array(formField);

const types = route({
  ...owners,
  endpoint: 'GET /api/v1/sources/types',
  summary: 'The live sources that can be connected, with the fields that each takes',
  response: pageOf(
    z.object({
      type: z.string(),
      label: z.string(),
      description: z.string(),
      config: fields,
      secret: fields,
      scope: fields,
      redirectUri: z.string().nullable().describe('For a source that connects by OAuth: what to register with it'),
    }),
  ),
  handle: ({ services }) => ({
    items: SOURCE_ADAPTERS.filter(({ metadata }) => metadata.secret).map(({ metadata }) => ({
      description: '',
      ...metadata,
      config: fieldsOf(metadata.config),
      secret: fieldsOf(metadata.secret),
      scope: fieldsOf(metadata.scope),
      redirectUri: metadata.oauth ? redirectUri(services) : null,
    })),
    nextCursor: null,
  }),
});

const list = route({
  ...owners,
  endpoint: 'GET /api/v1/sources/connections',
  summary: 'The live sources, their health and who reads them. No credential is ever returned',
  response: pageOf(
    z.object({
      name: z.string(),
      type: z.string(),
      label: z.string(),
      config: values,
      status: z.enum(['ok', 'dead', 'passing', 'refused']).describe('Of its last read or test'),
      message: z.string(),
      connectedAt: instant,
      checkedAt: instant,
      syncedAt: instant.nullable(),
      readers: z.array(z.object({ employeeId: z.uuid(), scope: values, everyDays: z.int(), staleAfterDays: z.int() })),
    }),
  ),
  async handle({ scope }) {
    const [links, employees] = await Promise.all([listLinks(scope), listEmployees(scope)]);
    const items = links.map(({ connection: { name, type, config }, ...link }) => ({
      ...link,
      name,
      type,
      label: labelOf({ name, type }),
      config: values.parse(config),
      readers: employees.flatMap((employee) => {
        const use = sourceUseOf(employee, name);
        return use ? { ...use, employeeId: employee.id } : [];
      }),
    }));
    return { items, nextCursor: null };
  },
});

const connect = route({
  ...owners,
  endpoint: 'PUT /api/v1/sources/connections/{name}',
  summary: 'Tries a live source and connects it, or replaces its whole connection. The Ops Analyst reads a new one',
  params,
  body: z.strictObject({ type: z.string().max(100), config: values.default({}), secret: values }),
  response: z.object({
    consentUrl: z.string().nullable().describe('Where a person must agree before it is connected'),
  }),
  async handle({ params: { name }, body, ...request }) {
    refuseDemo(request.organization);
    if (name === EXPORTS_CONNECTION) throw new Fault('invalid', 'That name belongs to exported files. Choose another.');
    const { config: configSchema, secret: secretSchema, oauth } = metadataOf(body.type);
    const source = { name, type: body.type, config: readFields(configSchema, body.config) as OAuthConfig };
    const secret = readFields(secretSchema as z.ZodType, body.secret) as OAuthSecret;
    if (oauth && !secret.refreshToken) return { consentUrl: await askConsent(request, oauth, { source, secret }) };
    await connectNow(request, source, secret);
    return { consentUrl: null };
  },
});

const consent = route({
  ...owners,
  endpoint: 'POST /api/v1/sources/consents',
  summary: 'Finishes connecting by OAuth, in the session that began it',
  body: z
    .record(z.string().max(100), z.string().max(4096))
    .describe('The query that the service sent the browser back with'),
  response: z.object({ name: z.string() }),
  handle: async ({ body, ...request }) => ({ name: await finishConsent(request, body) }),
});

const test = route({
  ...owners,
  endpoint: 'POST /api/v1/sources/connections/{name}/test',
  summary: 'Has a worker try the connection. A dead credential is not sent again',
  params,
  response: z.object({ ok: z.boolean(), message: z.string() }),
  async handle({ services: { temporal, taskQueue }, scope, params: { name } }) {
    const { id: linkId, organizationId } = await getLink(scope, name);
    try {
      await temporal.workflow.execute<typeof sourceCheck>('sourceCheck', {
        args: [{ organizationId, linkId }],
        taskQueue,
        workflowId: sourceCheckWorkflowId(linkId),
        workflowIdConflictPolicy: 'USE_EXISTING',
        workflowExecutionTimeout: '90 seconds',
      });
    } catch (error) {
      if (!(error instanceof WorkflowFailedError && error.cause instanceof TimeoutFailure)) throw error;
      throw new Fault('unavailable', 'The test did not finish in time. Check that a worker is running.');
    }
    const { status, message } = await getLink(scope, name);
    return { ok: status === 'ok', message };
  },
});

const disconnect = route({
  ...owners,
  endpoint: 'DELETE /api/v1/sources/connections/{name}',
  summary: 'Forgets a live source and its credential, and takes it out of the employees that read it',
  params,
  async handle({ params: { name }, ...request }) {
    await disconnectSource(request.scope, name);
    for (const employee of await listEmployees(request.scope))
      if (sourceUseOf(employee, name) && mayConfigure(request, employee))
        await setSourceUse(request.scope, employee.id, name, null);
  },
});

export const sourceConnectionRoutes = [types, list, connect, consent, test, disconnect] as const;
