import { setImmediate } from 'node:timers/promises';
import type { Collection, RecordKind, RecordOf } from '../domain/records.js';
import { namesInRecords } from '../domain/redaction/known/names-in-records.js';
import { hashOf, openBlobs, putBlobs } from './blobs.js';
import type { Prisma } from './generated/client.js';
import { learnNames } from './redaction.js';
import type { Reader } from './scope.js';
import { decodeChunk, encodeChunk, groupByPeriod } from './snapshot-chunks.js';

/** A month of one kind of record, as the hashes of its two blobs. */
export interface Part {
  kind: RecordKind;
  count: number;
  values: string;
  origins: string;
}

export interface Manifest extends Omit<Collection, 'records'> {
  parts: Part[];
}

/** A live source's newest balances bear the day of the read, which is no news. */
function undated(group: RecordOf[RecordKind][], asOf: string | null): string {
  const records = group.map((record) => ('date' in record && record.date === asOf ? { ...record, date: '' } : record));
  return hashOf(encodeChunk(records).values);
}

/** All that can move a KPI. File names, lines, times of download and the day of a live read cannot. */
function dataHashOf({ parts, coverage, files, unread = [] }: Manifest, groups: RecordOf[RecordKind][][]): string {
  const values = parts.map(({ kind, values }, index) =>
    kind === 'balance' && coverage.balance?.live ? undated(groups[index] ?? [], coverage.balance.asOf) : values,
  );
  const covered = Object.entries(coverage).map(([kind, { spans, lacks, basis, live }]) =>
    JSON.stringify([kind, live ? 'live' : spans, lacks, basis]),
  );
  const refused = files.flatMap(({ status, kind }) => (status === 'skipped' && kind ? kind : []));
  refused.push(...unread.map(({ kind }) => kind));
  return hashOf(JSON.stringify([values, covered.sort(), [...new Set(refused)].sort()]));
}

export async function saveSnapshot(
  reader: Reader,
  { records, ...rest }: Collection,
): Promise<{ id: string; dataHash: string }> {
  const { db, organizationId } = reader;
  const groups = (Object.keys(records) as RecordKind[])
    .sort()
    .flatMap((kind) => groupByPeriod(kind, records[kind] ?? []).map((group) => ({ kind, group })));
  const contents: string[] = [];
  for (const { group } of groups) {
    const { values, origins } = encodeChunk(group);
    contents.push(values, origins);
    await setImmediate(); // Lets heartbeats and requests through.
  }
  const [hashes] = await Promise.all([
    putBlobs(reader, contents),
    learnNames(reader, namesInRecords({ records, ...rest })),
  ]);
  const parts = groups.map(({ kind, group }, index): Part => {
    const [values = '', origins = ''] = hashes.slice(index * 2);
    return { kind, count: group.length, values, origins };
  });

  const manifest: Manifest = { ...rest, parts };
  const hash = hashOf(JSON.stringify(manifest));
  const data = {
    organizationId,
    hash,
    dataHash: dataHashOf(
      manifest,
      groups.map(({ group }) => group),
    ),
    manifest: manifest as unknown as Prisma.InputJsonObject,
  };
  return db.snapshot.upsert({
    where: { organizationId_hash: { organizationId, hash } },
    create: data,
    update: { usedAt: new Date() }, // Keeps retention from it until the caller has referred to it.
    select: { id: true, dataHash: true },
  });
}

export async function getManifest({ db, organizationId }: Reader, id: string): Promise<Manifest> {
  const { manifest } = await db.snapshot.findUniqueOrThrow({ where: { id, organizationId } });
  return manifest as unknown as Manifest;
}

/** The records of each part. */
export async function readParts(reader: Reader, parts: Part[]): Promise<RecordOf[RecordKind][][]> {
  const read = await openBlobs(
    reader,
    parts.flatMap(({ values, origins }) => [values, origins]),
  );
  return Promise.all(
    parts.map(async (part) => {
      const [values, origins] = await Promise.all([read(part.values), read(part.origins)]);
      return decodeChunk({ values: values.toString(), origins: origins.toString() });
    }),
  );
}

/** Each kind's records come in the order of its parts, which is the order that evidence counts in. */
export async function readSnapshot(reader: Reader, { parts, ...rest }: Manifest): Promise<Collection> {
  const chunks = await readParts(reader, parts);
  const kinds = [...new Set(parts.map(({ kind }) => kind))];
  const records = kinds.map((kind) => [
    kind,
    ([] as unknown[]).concat(...chunks.filter((_, index) => parts[index]?.kind === kind)),
  ]);
  return { ...rest, records: Object.fromEntries(records) };
}

export async function getDataHash({ db, organizationId }: Reader, id: string): Promise<string> {
  return (await db.snapshot.findUniqueOrThrow({ where: { id, organizationId }, select: { dataHash: true } })).dataHash;
}
