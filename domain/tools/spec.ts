import { createHash } from 'node:crypto';
import { z } from 'zod';
import { isObject, type JsonObject, parseJson } from '../models/json.js';
import { keepKnownKeywords } from '../models/json-schema.js';
import type { Json } from '../models/request.js';
import type { ToolSpec } from './server.js';

export const MOST_TOOLS_A_SERVER = 200;
const MOST_SPEC_CHARACTERS = 20_000;

function sorted(value: Json): Json {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isObject(value)) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, sorted(value[key] as Json)]));
}

/** The same for the same JSON, in whatever order its keys come. */
export function fingerprint(value: object): string {
  return createHash('sha256')
    .update(JSON.stringify(sorted(JSON.parse(JSON.stringify(value)))))
    .digest('hex');
}

/** Without its patterns, since a server's regular expression could stall a worker. The server checks those itself. */
export function argumentsShape({ inputSchema }: Pick<ToolSpec, 'inputSchema'>): z.ZodType<JsonObject> {
  const { definitions, ...schema } = JSON.parse(JSON.stringify(inputSchema).replaceAll('"#/definitions/', '"#/$defs/'));
  const known = keepKnownKeywords({ ...(definitions && { $defs: definitions }), ...schema, type: 'object' }, String);
  return z.fromJSONSchema(known) as z.ZodType<JsonObject>;
}

/** One tool that cannot be used does not cost a server its others. */
export function isUsable(spec: ToolSpec): boolean {
  try {
    const text = JSON.stringify(spec);
    // `parseJson` refuses what is nested too deeply to hash or to show.
    if (!/^[\w./-]{1,128}$/.test(spec.name) || text.length > MOST_SPEC_CHARACTERS || !parseJson(text)) return false;
    const shape = argumentsShape(spec);
    shape.safeParse({});
    return isObject(z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' }));
  } catch {
    return false;
  }
}
