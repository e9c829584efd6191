import { z } from 'zod';
import { RISKS } from '../../domain/actions/catalogue.js';
import { type Address, addressSchema } from '../../domain/tools/address.js';
import { definitionText } from '../../domain/tools/definition.js';
import { fingerprint } from '../../domain/tools/spec.js';
import { riskOf, suggestedRisk } from '../../domain/tools/use.js';
import type { Tool } from '../../store/generated/client.js';
import { specIn } from '../../store/tools/rows.js';
import type { DetailedServer } from '../../store/tools/settings.js';
import { id, instant, named } from '../frame/fields.js';

export const toolSchema = z.object({
  id,
  name: z.string(),
  description: z.string().describe("The server's own words"),
  state: z.enum(['ready', 'quarantined', 'gone']),
  risk: z.enum(RISKS).describe('Destructive until an owner marks it'),
  marked: z.boolean(),
  openWorld: z.boolean().describe('Its arguments may reach anybody'),
});

export function toolView(tool: Tool): z.input<typeof toolSchema> {
  const state = tool.gone ? 'gone' : tool.changed ? 'quarantined' : 'ready';
  return { ...tool, description: specIn(tool.spec).description, state, risk: riskOf(tool), marked: tool.risk !== null };
}

export const serverSchema = z
  .object({
    id,
    name: z.string(),
    address: addressSchema.nullable().describe('Null for one that is built in'),
    checkedAt: instant,
    problem: z.string().nullable().describe('What was wrong when its tools were last asked for'),
    tools: z.array(
      toolSchema.extend({
        hash: z.string().describe('Of its newest definition'),
        definition: z.string().describe('The newest, as text'),
        before: z.string().nullable().describe('In quarantine: the definition that was accepted'),
        suggestedRisk: z.enum(RISKS).describe("By the server's own hints"),
        employees: z.array(named),
      }),
    ),
  })
  .meta({ id: 'ToolServer' });

export function serverView(server: DetailedServer): z.input<typeof serverSchema> {
  return {
    ...server,
    address: server.address as Address | null,
    tools: server.tools.map((tool) => {
      const newest = specIn(tool.changed ?? tool.spec);
      return {
        ...toolView(tool),
        hash: fingerprint(newest),
        definition: definitionText(newest),
        before: tool.changed && definitionText(specIn(tool.spec)),
        suggestedRisk: suggestedRisk(newest),
        employees: tool.seats.flatMap(({ seat }) => seat.employees),
      };
    }),
  };
}
