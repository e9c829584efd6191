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

interface Values {
  columns: string[];
  rows: unknown[][];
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

export function encodeChunk(records: AnyRecord[]): Chunk {
  const columns = Object.keys(records[0] ?? {})
    .filter((column) => column !== 'file' && column !== 'line')
    .sort();
  const rows = records.map((record) => columns.map((column) => record[column as keyof Origin]));
  const origins: Origins = { files: [], steps: [] };
  let previous = 0;
  for (const { file, line } of records) {
    const run = origins.files.at(-1);
    if (run?.[0] === file) run[1]++;
    else origins.files.push([file, 1]);
    origins.steps.push(line - previous);
    previous = line;
  }
  return { values: JSON.stringify({ columns, rows } satisfies Values), origins: JSON.stringify(origins) };
}

export function decodeChunk(chunk: Chunk): AnyRecord[] {
  const { columns, rows }: Values = JSON.parse(chunk.values);
  const { files, steps }: Origins = JSON.parse(chunk.origins);
  const names = files.flatMap(([name, count]) => new Array<string>(count).fill(name));
  // Copies of one object share its shape, which keeps many of them small and quick to read.
  const blank = Object.fromEntries(['file', 'line', ...columns].map((column): [string, unknown] => [column, null]));
  let line = 0;
  return rows.map((row, index) => {
    line += steps[index] ?? 0;
    const record: Record<string, unknown> = { ...blank, file: names[index], line };
    for (let column = 0; column < columns.length; column++) record[columns[column] as string] = row[column];
    return record as unknown as AnyRecord;
  });
}
