import { capitalized } from '../../../domain/report/words.js';

const OPAQUE = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$|^[\da-f]{64}$/;

export function spelledOut(key: string): string {
  return /^[A-Z]+$/.test(key) ? key : capitalized(key.replace(/[._]|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function inWords(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(inWords).join(', ');
  if (isRecord(value)) return inWords(value.name ?? Object.values(value));
  return OPAQUE.test(String(value)) ? '' : String(value);
}

function describeList(label: string, before: unknown[], after: unknown[]): string[] {
  const without = (list: unknown[], others: unknown[]): string[] =>
    list
      .filter((item) => !others.some((other) => JSON.stringify(other) === JSON.stringify(item)))
      .flatMap((item) => inWords(item) || []);
  const [added, removed] = [without(after, before), without(before, after)];
  const groups = {
    added: added.filter((item) => !removed.includes(item)),
    replaced: added.filter((item) => removed.includes(item)),
    removed: removed.filter((item) => !added.includes(item)),
  };
  return Object.entries(groups).flatMap(([verb, items]) =>
    items.length > 0 ? `${label}: ${verb} ${items.join(', ')}` : [],
  );
}

/** A line for each field that differs, such as `Role: from viewer to member`. Ids and hashes are left to the CSV. */
export function describeChange(before: unknown, after: unknown, key = 'value'): string[] {
  if (isRecord(before) || isRecord(after)) {
    const [was, now] = [isRecord(before) ? before : {}, isRecord(after) ? after : {}];
    return Object.keys({ ...was, ...now }).flatMap((field) => describeChange(was[field], now[field], field));
  }
  const label = spelledOut(key);
  if (Array.isArray(before) && Array.isArray(after)) return describeList(label, before, after);

  const [was, now] = [before, after].map((value) =>
    key === 'role' ? inWords(value).replace('_', ' ') : inWords(value),
  );
  if (was === now) return [];
  if (was && now) return [`${label}: from ${was} to ${now}`];
  return [now ? `${label}: ${now}` : `${label}: was ${was}`];
}
