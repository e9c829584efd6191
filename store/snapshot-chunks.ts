import type { Origin, RecordKind, RecordOf } from '../domain/records.js';

type AnyRecord = RecordOf[RecordKind];

/**
 * Where records came from is kept apart from what they say. A new download moves every line, and would otherwise
 * make every unchanged month look new.
 */
export interface Chunk {
  values: string;
  origins: string;
}

/** One field of all the records: its distinct values, and which of them each record has. */
interface Column {
  name: string;
  distinct: unknown[];
  codes: number[];
}

interface Origins {
  /** Each file with the number of records in a row that it supplied. */
  files: [name: string, count: number][];
  /** Each line less the one before, which compresses to almost nothing. */
  steps: number[];
}

/** Past months rarely change, so that is where records are cut. */
function periodOf(kind: RecordKind, record: AnyRecord): string {
  if (kind === 'receivable') return '';
  if ('month' in record) return record.month;
  if ('created' in record) return record.created?.slice(0, 7) ?? '';
  return 'date' in record ? (record.date?.slice(0, 7) ?? '') : '';
}

export function groupByPeriod(kind: RecordKind, records: AnyRecord[]): AnyRecord[][] {
  const groups = new Map<string, AnyRecord[]>();
  for (const record of records) {
    const period = periodOf(kind, record);
    const group = groups.get(period);
    if (group) group.push(record);
    else groups.set(period, [record]);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
}

function encodeColumn(records: AnyRecord[], name: string): Column {
  const known = new Map<unknown, number>();
  const codes = records.map((record) => {
    const value = record[name as keyof Origin];
    return known.get(value) ?? known.set(value, known.size).size - 1;
  });
  return { name, distinct: [...known.keys()], codes };
}

export function encodeChunk(records: AnyRecord[]): Chunk {
  const names = Object.keys(records[0] ?? {}).filter((name) => name !== 'file' && name !== 'line');
  const origins: Origins = { files: [], steps: [] };
  let previous = 0;
  for (const { file, line } of records) {
    const run = origins.files.at(-1);
    if (run?.[0] === file) run[1]++;
    else origins.files.push([file, 1]);
    origins.steps.push(line - previous);
    previous = line;
  }
  return {
    values: JSON.stringify(names.sort().map((name) => encodeColumn(records, name))),
    origins: JSON.stringify(origins),
  };
}

export function decodeChunk(chunk: Chunk): AnyRecord[] {
  const columns: Column[] = JSON.parse(chunk.values);
  const { files, steps }: Origins = JSON.parse(chunk.origins);
  // Copies of a parsed object share its compact shape, which keeps many of them small and quick to read.
  const blank = JSON.parse(
    JSON.stringify({ file: '', line: 0, ...Object.fromEntries(columns.map(({ name }) => [name, null])) }),
  );
  const records: Record<string, unknown>[] = [];
  let line = 0;
  for (const [file, count] of files)
    for (let left = count; left > 0; left--) {
      line += steps[records.length] ?? 0;
      const record = { ...blank };
      record.file = file;
      record.line = line;
      records.push(record);
    }
  for (const { name, distinct, codes } of columns)
    records.forEach((record, index) => {
      record[name] = distinct[codes[index] as number];
    });
  return records as unknown as AnyRecord[];
}
