import { type Person, STAND_IN } from '../../domain/care/erasure.js';
import { personName } from '../../domain/care/schemas.js';
import { type Rewrite, replacerOf, rewriteJson } from '../../domain/care/traces.js';
import { Fault } from '../../domain/errors.js';
import { nameKey } from '../../domain/names.js';
import type { RecordKind } from '../../domain/records.js';
import { EXPORTS_CONNECTION, findConnection } from '../connections.js';
import { type Account, findAccount, hasRightsOutside } from '../people/accounts.js';
import { logsNaming } from '../people/erasure.js';
import { listLongerNames } from '../people/longer-names.js';
import type { Reader, Scope } from '../scope.js';
import { type Manifest, type Part, readParts } from '../snapshots.js';
import { listAliases } from '../subjects.js';
import { readCompressed, textOf } from './blob-contents.js';
import { readRows, streamRows, WHOLE_READ } from './rows.js';
import { READABLE_TABLES, TABLES, type TableName } from './tables.js';

export interface Identity extends Person {
  others: string[];
  /** Only if they have, or once had, a role in this organization. */
  account: Account | null;
  /** `sole` where no other organization knows the email, so that the account and the audit key are this one's to erase. */
  standing: 'unknown' | 'sole' | 'shared';
}

export interface Findings {
  /** With the account's name and confirmed aliases. */
  names: string[];
  /** Longer names that are taken for somebody else's. */
  others: string[];
  account: Identity['standing'];
  goes: { place: string; count: number }[];
  stays: { place: string; count: number }[];
  /** The uploaded exports in use that name them. */
  uploads: string[];
}

/** An invitation does not count, or inviting an address would show an owner another organization's account. */
async function hasBelonged({ db, organizationId }: Reader, { id, memberships }: Account): Promise<boolean> {
  if (memberships.some((each) => each.organizationId === organizationId)) return true;
  return (await db.auditEvent.count({ where: { organizationId, targetType: 'person', targetId: id }, take: 1 })) > 0;
}

export async function identify(reader: Reader, { names: given, email }: Person): Promise<Identity> {
  const { db, organizationId } = reader;
  if (given.length === 0 && !email) throw new Fault('invalid', "Give the person's name, their email, or both.");
  const [found, logs] = email ? [await findAccount(db, { email }), await logsNaming(db, email)] : [null, []];
  const account = found && (await hasBelonged(reader, found)) ? found : null;
  const elsewhere =
    logs.some((id) => id !== organizationId) || (found && (!account || hasRightsOutside(found, organizationId)));

  const names = new Map([...given, ...(account?.name.includes(' ') ? [account.name] : [])].map((n) => [nameKey(n), n]));
  const pairs = (await listAliases(reader)).filter(({ kind }) => kind === 'person');
  // Twice, to get from one alias by way of the name to the others.
  for (const { alias, name } of [...pairs, ...pairs])
    if (names.has(nameKey(alias)) || names.has(nameKey(name)))
      for (const each of [alias, name]) if (!names.has(nameKey(each))) names.set(nameKey(each), each);
  const standing = account || logs.includes(organizationId) ? (elsewhere ? 'shared' : 'sole') : 'unknown';
  const usable = [...names.values()].filter((name) => personName.safeParse(name).success);
  return { names: usable, email, others: await listLongerNames(reader, usable), account, standing };
}

export function detectorOf(person: Person): (value: unknown) => boolean {
  const replace: Rewrite = replacerOf(person, STAND_IN);
  return (value) => rewriteJson(value, replace) !== value;
}

export async function blobsNaming(reader: Reader, names: (text: string) => boolean): Promise<Set<string>> {
  const hashes = new Set<string>();
  for await (const { key, content } of readCompressed(reader, 'Blob')) if (names(textOf(content))) hashes.add(key);
  return hashes;
}

/** Each source record that names them, once for each version of its month. */
export async function* recordsNaming(
  reader: Reader,
  blobs: Set<string>,
  names: (values: unknown) => boolean,
): AsyncGenerator<{ kind: RecordKind; file: string }> {
  const parts = new Map<string, Part>();
  const query = `SELECT manifest->'parts' AS parts FROM "Snapshot" WHERE "organizationId" = $1::uuid`;
  for await (const manifest of streamRows<Pick<Manifest, 'parts'>>(reader, query, 50))
    for (const part of manifest.parts) if (blobs.has(part.values)) parts.set(part.values + part.origins, part);
  for (const part of parts.values())
    for (const record of (await readParts(reader, [part])).flat())
      if (names(Object.values(record))) yield { kind: part.kind, ...record };
}

export async function uploadsInUse(reader: Reader): Promise<{ name: string; hash: string }[]> {
  const config = (await findConnection(reader, EXPORTS_CONNECTION))?.config;
  return (config as { uploads?: { name: string; hash: string }[] } | undefined)?.uploads ?? [];
}

/** Where the organization's data names the person. The reader must be a transaction. */
export async function survey(reader: Reader, person: Identity): Promise<Findings> {
  const names = detectorOf(person);
  const [goes, stays] = [new Map<string, number>(), new Map<string, number>()];
  const count = (places: Map<string, number>, table: TableName): unknown =>
    places.set(TABLES[table].place, (places.get(TABLES[table].place) ?? 0) + 1);
  for (const table of READABLE_TABLES)
    for await (const { kept, json } of readRows(reader, table))
      if (names(Object.values(JSON.parse(json)))) count(kept ? stays : goes, table);

  const blobs = await blobsNaming(reader, names);
  const files = new Set<string>();
  for await (const { file } of recordsNaming(reader, blobs, names)) {
    count(goes, 'Snapshot');
    files.add(file);
  }
  // A workbook's records are filed under its name and the sheet's.
  const isRead = (name: string): boolean => [...files].some((file) => file.startsWith(name));
  const uploads = (await uploadsInUse(reader)).filter(
    ({ name, hash }) => names(name) || blobs.has(hash) || isRead(name),
  );
  const listed = (places: Map<string, number>): Findings['goes'] =>
    [...places].map(([place, count]) => ({ place, count })).sort((a, b) => b.count - a.count);
  return {
    ...{ names: person.names, others: person.others, account: person.standing },
    ...{ goes: listed(goes), stays: listed(stays) },
    uploads: uploads.map(({ name }) => name),
  };
}

export function findPerson({ db, organizationId }: Scope, person: Person): Promise<Findings> {
  return db.$transaction(async (tx) => {
    const reader = { db: tx, organizationId };
    return survey(reader, await identify(reader, person));
  }, WHOLE_READ);
}
