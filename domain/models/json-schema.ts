import { z } from 'zod';
import { isObject, type JsonObject, mapStrings } from './json.js';
import type { Json } from './request.js';

const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'];

function mapValues(value: Json, map: (each: Json, key: string) => Json, mapKey = (key: string) => key): JsonObject {
  return Object.fromEntries(Object.entries(value as JsonObject).map(([key, each]) => [mapKey(key), map(each, key)]));
}

/**
 * A shape as JSON Schema, with all that its author wrote masked. Only keywords that every provider knows are kept: a
 * pattern or a format would also rule out the placeholder that stands for a matching value.
 */
export function describeShape(shape: z.ZodType, mask: (text: string) => string): JsonObject {
  return keepKnownKeywords(z.toJSONSchema(shape, { io: 'input', unrepresentable: 'any' }) as Json, mask);
}

export function keepKnownKeywords(schema: Json, mask: (text: string) => string): JsonObject {
  function walk(node: Json): Json {
    if (Array.isArray(node)) return node.map(walk);
    if (!isObject(node)) return node;
    const kept: JsonObject = {};
    for (const [keyword, value] of Object.entries(node)) {
      if (keyword === 'type' || BOUNDS.includes(keyword)) {
        if (Math.abs(Number(value)) !== Number.MAX_SAFE_INTEGER) kept[keyword] = value;
      } else if (['description', 'enum', 'required', '$ref'].includes(keyword)) kept[keyword] = mapStrings(value, mask);
      else if (['items', 'anyOf', 'allOf', 'additionalProperties'].includes(keyword)) kept[keyword] = walk(value);
      else if (keyword === 'properties' || keyword === '$defs') kept[keyword] = mapValues(value, walk, mask);
      else if (keyword === 'const') kept.enum = [mapStrings(value, mask)];
      else if (keyword === 'oneOf') kept.anyOf = walk(value);
      else if (keyword === 'prefixItems') kept.items = { anyOf: walk(value) };
    }
    return kept;
  }
  return walk(schema) as JsonObject;
}

/**
 * Every property required and no other allowed, so an optional one becomes nullable. Undefined for a shape that strict
 * mode cannot say, such as a record: some providers refuse a schema that is not strict.
 */
export function strictSchema(root: JsonObject, bounds: string[]): JsonObject | undefined {
  let expressible = root.type === 'object';
  const dropped = BOUNDS.filter((bound) => !bounds.includes(bound));

  function walk(node: Json): Json {
    if (!isObject(node) || !(node.type || node.anyOf || node.$ref || node.enum)) {
      expressible = false;
      return node;
    }
    const strict = Object.fromEntries(Object.entries(node).filter(([keyword]) => !dropped.includes(keyword)));
    if (node.items) strict.items = walk(node.items);
    if (node.anyOf) strict.anyOf = (node.anyOf as Json[]).map(walk);
    if (node.$defs) strict.$defs = mapValues(node.$defs, walk);
    if (node.type !== 'object') return strict;

    if (!node.properties || node.additionalProperties) expressible = false;
    const required = (node.required ?? []) as string[];
    const properties = mapValues(node.properties ?? {}, (each, key) =>
      required.includes(key) ? walk(each) : { anyOf: [walk(each), { type: 'null' }] },
    );
    return { ...strict, properties, required: Object.keys(properties), additionalProperties: false };
  }
  const strict = walk(root) as JsonObject;
  return expressible ? strict : undefined;
}

function pathsOf(issues: z.core.$ZodIssue[]): PropertyKey[][] {
  return issues.flatMap((issue) => [
    issue.path,
    ...(issue.code === 'invalid_union' ? pathsOf(issue.errors.flat()).map((path) => [...issue.path, ...path]) : []),
  ]);
}

/** A null that the shape refuses is taken as left out, which is all that a strict schema lets a model write. */
export function checkShape<T>(shape: z.ZodType<T>, value: Json): z.ZodSafeParseResult<T> {
  const first = shape.safeParse(value);
  if (first.success) return first;
  const copy = structuredClone(value);
  for (const path of pathsOf(first.error.issues)) {
    const parent = path.slice(0, -1).reduce<unknown>((each, key) => Object(each)[key], copy);
    const key = String(path.at(-1));
    if (isObject(parent) && parent[key] === null) delete parent[key];
  }
  return shape.safeParse(copy);
}
