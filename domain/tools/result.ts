import { parseJson } from '../models/json.js';
import { storable } from '../storable.js';

const MOST_KEPT_CHARACTERS = 100_000;

/** A result as it is kept. JSON is spread over lines, because a model is given whole lines only. */
export function keptResult(text: string): string {
  const json = /^\s*[[{]/.test(text) && !text.includes('\n') && !/\d{16}/.test(text) ? parseJson(text) : undefined;
  const whole = storable(json === undefined ? text : JSON.stringify(json, null, 1));
  if (whole.length <= MOST_KEPT_CHARACTERS) return whole;
  const end = Math.max(0, whole.lastIndexOf('\n', MOST_KEPT_CHARACTERS));
  return `${whole.slice(0, end)}\n(The rest was too long to keep.)`;
}
