import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { IsoDate, Span } from '../../domain/calendar.js';
import type { OrganizationSettings } from '../../domain/organization-settings.js';
import type { Collection } from '../../domain/records.js';
import type { Source } from '../../domain/sources.js';
import { hashOf } from '../blobs.js';
import type { SourceRead } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { getManifest, readSnapshot, saveSnapshot } from '../snapshots.js';

/** One connection, read one way. Employees with the same scope share what is kept under it. */
export interface ReadKey {
  linkId: string;
  key: string;
}

export function readKey(linkId: string, { scope = {} }: Source, settings: OrganizationSettings): ReadKey {
  return { linkId, key: hashOf(JSON.stringify([scope, settings])) };
}

export async function loadState({ db, organizationId }: Reader, at: ReadKey): Promise<unknown> {
  const row = await db.sourceState.findUnique({ where: { linkId_key: at, organizationId } });
  return row && JSON.parse((await promisify(gunzip)(row.data)).toString());
}

export async function saveState({ db, organizationId }: Reader, at: ReadKey, state: unknown): Promise<void> {
  const data = new Uint8Array(await promisify(gzip)(JSON.stringify(state)));
  await db.sourceState.upsert({ where: { linkId_key: at }, create: { organizationId, ...at, data }, update: { data } });
}

/** The read of the latest date in the span. */
export function findRead({ db, organizationId }: Reader, at: ReadKey, { from, to }: Span): Promise<SourceRead | null> {
  return db.sourceRead.findFirst({
    where: { organizationId, ...at, date: { gte: from, lte: to } },
    orderBy: { date: 'desc' },
  });
}

export async function saveRead(
  reader: Reader,
  at: ReadKey & { date: IsoDate },
  startedAt: Date,
  collection: Collection,
): Promise<void> {
  const data = { snapshotId: (await saveSnapshot(reader, collection)).id, startedAt };
  await reader.db.sourceRead.upsert({
    where: { linkId_key_date: at },
    create: { organizationId: reader.organizationId, ...at, ...data },
    update: data,
  });
}

/** What a connection gave on the last day that it was read, under each scope. It needs no credential. */
export async function latestReads(reader: Reader, linkId: string): Promise<Collection[]> {
  const where = { organizationId: reader.organizationId, linkId };
  const last = await reader.db.sourceRead.findFirst({ where, orderBy: { startedAt: 'desc' } });
  const reads = last
    ? await reader.db.sourceRead.findMany({ where: { ...where, date: last.date }, orderBy: { startedAt: 'desc' } })
    : [];
  return Promise.all(reads.map(async ({ snapshotId }) => readSnapshot(reader, await getManifest(reader, snapshotId))));
}
