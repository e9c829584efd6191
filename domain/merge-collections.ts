import { SOURCE_NAMES } from './metrics/gap.js';
import { nameKey } from './names.js';
import type { Collection, Coverage, RecordKind, RecordOf } from './records.js';
import { listed } from './report/words.js';

/** What one of an employee's sources gave. */
export interface Contribution {
  label: string;
  collection: Collection;
  staleAfterDays: number;
  /** The kinds that a live source would have given, had it not failed. */
  owes?: readonly RecordKind[];
}

/** Kinds whose records can be told apart, so that every source adds those that no earlier one gave. */
const IDENTITY: { [Kind in RecordKind]?: (record: RecordOf[Kind]) => string } = {
  contact: ({ client, email }) => `${nameKey(client)}\n${email.toLowerCase()}`,
  message: ({ link }) => link,
};

export function comesFromAll(kind: RecordKind): boolean {
  return kind in IDENTITY;
}

function join<Kind extends RecordKind>(merged: Collection, kind: Kind, more: Collection): boolean {
  const identify = IDENTITY[kind];
  const [coverage, records] = [merged.coverage[kind], merged.records[kind]];
  if (!identify || !coverage || !records) return false;
  const known = new Set(records.map(identify));
  const added = (more.records[kind] ?? []).filter((record) => !known.has(identify(record)));
  Object.assign(merged.records, { [kind]: records.concat(added) });
  coverage.sources = [...coverage.sources, ...(more.coverage[kind]?.sources ?? [])];
  return true;
}

/**
 * Joins an employee's sources, which come live ones first. A kind of record comes whole from the first that has it, so
 * nothing is counted twice. Exports may stand in for a live source that failed. Another live source may not, since it
 * would be other books or another site.
 */
export function mergeCollections(sources: Contribution[]): Collection {
  const merged: Collection = { records: {}, coverage: {}, files: [], notes: [] };
  const owners = new Map<RecordKind, string>();
  for (const { label, collection, staleAfterDays, owes = [] } of sources) {
    const said = new Map<string, string[]>();
    const say = (kind: RecordKind, what: string): void => {
      said.set(what, [...(said.get(what) ?? []), SOURCE_NAMES[kind]]);
    };
    for (const [kind, coverage] of Object.entries(collection.coverage) as [RecordKind, Coverage][]) {
      if (join(merged, kind, collection)) continue;
      const owner = owners.get(kind);
      if (owner && (merged.coverage[kind] || coverage.live)) {
        say(kind, `Left out, so that nothing is counted twice, because ${owner} comes first for`);
        continue;
      }
      if (owner) say(kind, `Used in place of ${owner}, which could not be read, for`);
      if (!IDENTITY[kind]) owners.set(kind, label);
      merged.coverage[kind] = { ...coverage, staleAfterDays };
      Object.assign(merged.records, { [kind]: collection.records[kind] ?? [] });
    }
    for (const kind of owes)
      if (IDENTITY[kind]) merged.unread = [...(merged.unread ?? []), { source: label, kind }];
      else if (!owners.has(kind)) owners.set(kind, label);

    // What is wrong with a file that plays no part is no news.
    const outranked = collection.files.filter(
      ({ kind }) => kind && merged.coverage[kind] && (owners.get(kind) ?? label) !== label,
    );
    merged.files.push(...collection.files.filter((file) => !outranked.includes(file)));
    merged.notes.push(
      ...collection.notes.filter(({ source }) => !outranked.some(({ name }) => name === source)),
      ...[...said].map(([what, kinds]) => ({ source: label, message: `${what}: ${listed(kinds, 20)}.` })),
    );
  }
  return merged;
}
