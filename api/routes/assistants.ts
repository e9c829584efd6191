import { z } from 'zod';
import { ASSISTANT_ACCESS } from '../../domain/assistants.js';
import { Fault } from '../../domain/errors.js';
import { setAssistantAccess } from '../../store/people/assistants.js';
import { route } from '../frame/route.js';

const MOST_IN_A_BATCH = 10;

const access = z.enum(ASSISTANT_ACCESS).describe('Placeholders in place of names, real names, or nothing at all');
const message = z.looseObject({}).describe('A JSON-RPC message');

const get = route({
  endpoint: 'GET /api/v1/assistants',
  summary: "The MCP server's address, and what people's own assistants are given there",
  access: 'outputs.view',
  over: 'any-team',
  response: z.object({ url: z.string(), access }),
  handle: ({ services, organization }) => ({ url: `${services.baseUrl()}/mcp`, access: organization.assistants }),
});

const set = route({
  endpoint: 'PUT /api/v1/assistants',
  summary: "Sets what people's own assistants are given",
  access: 'organization.manage',
  over: 'organization',
  body: z.object({ access }),
  handle: ({ scope, body }) => setAssistantAccess(scope, body.access),
});

const mcp = route({
  endpoint: 'POST /mcp',
  summary: "Cadre as an MCP server, over Streamable HTTP. Its tools read and create tasks with the token's rights",
  access: 'outputs.view',
  over: 'any-team',
  forAssistants: true,
  body: z.union([message, z.array(message).max(MOST_IN_A_BATCH)]),
  response: 'application/json',
  async handle(request): Promise<Response> {
    if (request.organization.assistants === 'off')
      throw new Fault('forbidden', 'Assistants are turned off here. An owner can turn them on, on the Privacy page.');
    // Loaded on first use, so that start-up does not pay for the MCP library.
    return (await import('../mcp/serve.js')).serveMcp(request, request.body);
  },
});

export const assistantRoutes = [get, set, mcp] as const;
