import type { Measure } from '../domain/employee/config.js';
import { Fault } from '../domain/errors.js';
import type { Contribution, Measured } from '../domain/metrics/measure.js';
import { nameKey } from '../domain/names.js';
import type { RecordKind, RecordOf } from '../domain/records.js';
import { getJson, openBlobs, putBlobs, putJson } from './blobs.js';
import type { Reader } from './scope.js';
import { type Manifest, readParts } from './snapshots.js';

/** For each measure, the parts of the snapshot that it drew on, each with a blob of the rows that it took. */
export type EvidenceIndex = Record<string, [part: number, rows: string][]>;

/** Kept part by part, so that the evidence of a month that has not changed is not stored again. */
export async function saveEvidence(
  reader: Reader,
  { parts }: Manifest,
  definitions: Record<string, Measure>,
  measures: Map<string, Measured>,
): Promise<string> {
  const selections: { key: string; part: number; rows: string }[] = [];
  for (const [key, { rows }] of measures) {
    let start = 0;
    let next = 0;
    for (const [part, { kind, count }] of parts.entries()) {
      if (kind !== definitions[key]?.kind) continue;
      const own: Contribution[] = [];
      for (let row = rows[next]; row && row[0] < start + count; row = rows[++next])
        own.push([row[0] - start, row[1], row[2]]);
      if (own.length > 0) selections.push({ key, part, rows: JSON.stringify(own) });
      start += count;
    }
  }

  const hashes = await putBlobs(
    reader,
    selections.map(({ rows }) => rows),
  );
  const index: EvidenceIndex = Object.fromEntries([...measures.keys()].map((key) => [key, []]));
  for (const [position, { key, part }] of selections.entries()) index[key]?.push([part, hashes[position] ?? '']);
  return putJson(reader, index);
}

export interface EvidenceRow {
  /** What the row gave to the measure, in the measure's unit. */
  value: number;
  record: RecordOf[RecordKind];
}

export interface EvidenceQuery {
  evidenceHash: string;
  measure: string;
  subject: string | null;
  offset: number;
  limit: number;
}

/** One page of the rows behind a measure. Only the parts on that page are read. */
export async function readEvidence(
  reader: Reader,
  { parts }: Manifest,
  { evidenceHash, measure, subject, offset, limit }: EvidenceQuery,
): Promise<{ rows: EvidenceRow[]; total: number }> {
  const index = await getJson<EvidenceIndex>(reader, evidenceHash);
  const selections = Object.hasOwn(index, measure) ? index[measure] : undefined;
  if (!selections) throw new Fault('not_found', 'This run has no such measure.');
  const read = await openBlobs(
    reader,
    selections.map(([, hash]) => hash),
  );
  const rows: EvidenceRow[] = [];
  let total = 0;
  for (const [part, hash] of selections) {
    const all: Contribution[] = JSON.parse((await read(hash)).toString());
    // A name's spelling may have changed since the run.
    const spelling =
      subject && [...new Set(all.map(([, , name]) => name))].find((name) => nameKey(name ?? '') === nameKey(subject));
    const own = subject ? all.filter(([, , name]) => name === spelling) : all;
    const shown = own.slice(Math.max(0, offset - total), Math.max(0, offset + limit - total));
    total += own.length;
    if (shown.length === 0) continue;
    const [records = []] = await readParts(reader, parts.slice(part, part + 1));
    rows.push(...shown.map(([position, value]) => ({ value, record: records[position] as EvidenceRow['record'] })));
  }
  return { rows, total };
}
