import type { Json } from './request.js';

export type JsonObject = { [key: string]: Json };

const DEEPEST = 64;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function fits(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((each) => fits(each, levels - 1));
}

/** Undefined for text that is not JSON, or that is nested too deeply to walk. */
export function parseJson(text: string): Json | undefined {
  try {
    const value: Json = JSON.parse(text);
    return fits(value, DEEPEST) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function mapStrings(value: Json, map: (text: string) => string, mapKey = map): Json {
  if (typeof value === 'string') return map(value);
  if (Array.isArray(value)) return value.map((each) => mapStrings(each, map, mapKey));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [mapKey(key), mapStrings(each, map, mapKey)]));
}
