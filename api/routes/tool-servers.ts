import { z } from 'zod';
import { can, DEPLOYMENT } from '../../domain/access.js';
import { RISKS } from '../../domain/actions/catalogue.js';
import { Fault } from '../../domain/errors.js';
import { type Address, addressSchema, needsPlatformAdmin, secretsSchema } from '../../domain/tools/address.js';
import { changeBoard } from '../../store/board/lock.js';
import type { ToolServer } from '../../store/generated/client.js';
import type { Reader } from '../../store/scope.js';
import { findTool, MCP } from '../../store/tools/rows.js';
import { addServer, dropServer, findServer, replaceSecrets } from '../../store/tools/servers.js';
import { type DetailedServer, listServers, markTool } from '../../store/tools/settings.js';
import { idParams, name } from '../frame/fields.js';
import { notFound } from '../frame/input.js';
import { type ById, type Found, type Granted, route } from '../frame/route.js';
import { dispatchDue } from '../orchestration/dispatch.js';
import { haveDone } from '../orchestration/errands.js';
import { serverSchema, serverView } from '../tools/views.js';

const ownerOf =
  (find: (reader: Reader, id: string) => Promise<object | null>) =>
  async ({ reader, params }: ById): Promise<Found> =>
    (await find(reader, params.id)) && { scopeId: reader.organizationId };

function requireRight({ caller }: Granted, address: Address): void {
  if (needsPlatformAdmin(address) && !can(caller.grants, 'deployment.manage', { path: [DEPLOYMENT] }))
    throw new Fault('forbidden', 'Only a platform admin may set up a program, or allow a private address.');
}

async function mcpServer(reader: Reader, id: string): Promise<ToolServer & { address: Address }> {
  const server = await findServer(reader, id);
  if (!server) throw notFound();
  if (server.kind !== MCP) throw new Fault('conflict', 'It is built in, and follows the connection that it serves.');
  return { ...server, address: server.address as Address };
}

const viewOf = async (reader: Reader, id: string): Promise<z.input<typeof serverSchema>> =>
  serverView((await listServers(reader, id))[0] as DetailedServer);

const list = route({
  endpoint: 'GET /api/v1/tool-servers',
  summary: "The organization's tool servers and their tools. No secret is ever returned",
  access: 'keys.manage',
  over: 'organization',
  response: z.object({ items: z.array(serverSchema) }),
  handle: async ({ scope }) => ({ items: (await listServers(scope)).map(serverView) }),
});

const add = route({
  endpoint: 'POST /api/v1/tool-servers',
  summary: 'Adds an MCP server, if it lists its tools. A program or a private address needs a platform admin',
  access: 'keys.manage',
  over: 'organization',
  body: z.strictObject({ name: name.max(60), address: addressSchema, secrets: secretsSchema.default({}) }),
  response: serverSchema,
  status: 201,
  async handle({ body, ...granted }) {
    requireRight(granted, body.address);
    const { scope, services } = granted;
    const { id } = await addServer(scope, body, await haveDone(services, scope, 'listTools', body));
    return viewOf(scope, id);
  },
});

const rekey = route({
  endpoint: 'PUT /api/v1/tool-servers/{id}/secrets',
  summary: "Replaces a server's token or environment, if it answers with the new one",
  access: 'keys.manage',
  params: idParams,
  over: ownerOf(findServer),
  body: secretsSchema,
  response: serverSchema,
  async handle({ body, params, ...granted }) {
    const { scope, services } = granted;
    const server = await mcpServer(scope, params.id);
    // A program's environment can make it run anything.
    if (server.address.transport === 'stdio') requireRight(granted, server.address);
    const listed = await haveDone(services, scope, 'listTools', { address: server.address, secrets: body });
    await replaceSecrets(scope, server, body, listed);
    await dispatchDue(services, scope);
    return viewOf(scope, server.id);
  },
});

const check = route({
  endpoint: 'POST /api/v1/tool-servers/{id}/check',
  summary: 'Asks a server for its tools now. One whose definition has changed goes into quarantine',
  access: 'keys.manage',
  params: idParams,
  over: ownerOf(findServer),
  response: serverSchema,
  async handle({ scope, services, params }) {
    const server = await mcpServer(scope, params.id);
    await haveDone(services, scope, 'checkToolServer', { id: server.id });
    await dispatchDue(services, scope);
    return viewOf(scope, server.id);
  },
});

const remove = route({
  endpoint: 'DELETE /api/v1/tool-servers/{id}',
  summary: 'Removes a server. Calls that wait are void, and receipts stay',
  access: 'keys.manage',
  params: idParams,
  over: ownerOf(findServer),
  async handle({ scope, services, params }) {
    await changeBoard(scope, async (change) => dropServer(change, await mcpServer(change, params.id)));
    await dispatchDue(services, scope);
  },
});

const mark = route({
  endpoint: 'PUT /api/v1/tools/{id}/risk',
  summary: "Sets a tool's risk, and accepts its newest definition. Raising the risk voids the calls that wait",
  access: 'keys.manage',
  params: idParams,
  over: ownerOf(findTool),
  body: z.strictObject({
    hash: z.string().describe('Of the definition that you read'),
    risk: z.enum(RISKS),
    openWorld: z.boolean().default(true).describe('False where its arguments stay with a system that you trust'),
  }),
  async handle({ scope, services, params, body }) {
    await markTool(scope, params.id, body);
    await dispatchDue(services, scope);
  },
});

export const toolServerRoutes = [list, add, rekey, check, remove, mark] as const;
