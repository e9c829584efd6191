import type { Collection, RecordKind } from './records.js';

/** Joins what an employee's sources gave. Each kind of record comes from the first source that has it, never from two. */
export function mergeCollections(sources: { collection: Collection; staleAfterDays: number }[]): Collection {
  const merged: Collection = { records: {}, coverage: {}, files: [], notes: [] };
  for (const { collection, staleAfterDays } of sources) {
    merged.files.push(...collection.files);
    merged.notes.push(...collection.notes);
    for (const [kind, coverage] of Object.entries(collection.coverage)) {
      if (merged.coverage[kind as RecordKind]) continue;
      merged.coverage[kind as RecordKind] = { ...coverage, staleAfterDays };
      Object.assign(merged.records, { [kind]: collection.records[kind as RecordKind] ?? [] });
    }
  }
  return merged;
}
