import type { IsoDate, Span } from '../../../domain/calendar.js';
import type { Collection, Origin, RecordKind, RecordOf } from '../../../domain/records.js';
import { SourceFailure } from '../../../domain/sources.js';

/** A record before it has its place in a list. */
export type Row<Kind extends RecordKind> = Omit<RecordOf[Kind], keyof Origin>;

interface List<Kind extends RecordKind> {
  /** Such as `Jira issues`. */
  name: string;
  rows: Row<Kind>[];
  asOf: IsoDate;
  spans?: Span[];
  lacks?: string[];
}

export function emptyCollection(): Collection {
  return { records: {}, coverage: {}, files: [], notes: [] };
}

export function addList<Kind extends RecordKind>(collection: Collection, kind: Kind, list: List<Kind>): void {
  const { name, rows, asOf, spans = [], lacks = [] } = list;
  Object.assign(collection.records, { [kind]: rows.map((row, index) => ({ file: name, line: index + 1, ...row })) });
  collection.coverage[kind] = { sources: [name], asOf, spans, lacks };
}

/** Ids that are whole numbers, in their order. */
export function byId(a: { id: string }, b: { id: string }): number {
  return a.id.length - b.id.length || (a.id < b.id ? -1 : Number(a.id > b.id));
}

const MOST_PAGES = 5000;

/** Follows a service's cursors to the end. A row that comes twice counts once, as it was last seen. */
export async function readPages<Item>(
  service: string,
  idOf: (item: Item) => string,
  read: (cursor: string | undefined) => Promise<{ items: Item[]; next: string | null | undefined }>,
): Promise<Item[]> {
  const found = new Map<string, Item>();
  const cursors = new Set<string>();
  for (let cursor: string | undefined; ; ) {
    const { items, next } = await read(cursor);
    for (const item of items) found.set(idOf(item), item);
    if (!next) return [...found.values()];
    if (cursors.has(next)) throw new SourceFailure('passing', `${service} gave the same page twice.`);
    if (cursors.size >= MOST_PAGES)
      throw new SourceFailure('refused', `${service} has over ${MOST_PAGES} pages of one list. Narrow the scope.`);
    cursors.add(next);
    cursor = next;
  }
}
