import { stringify } from 'yaml';
import { visible } from './describe.js';
import type { ToolSpec } from './server.js';

/** All that a server says of a tool, for an owner to read. Orders for a model could be anywhere in it. */
export function definitionText({ description, inputSchema, hints = {} }: ToolSpec): string {
  const { $schema: _, type: __, properties, ...rest } = inputSchema;
  const details = {
    ...(properties && { Arguments: properties }),
    ...rest,
    ...(Object.keys(hints).length > 0 && { 'The server claims': hints }),
  };
  const text = Object.keys(details).length > 0 ? stringify(details, { lineWidth: 0 }) : '';
  return visible(`${description}\n\n${text}`.trim());
}
