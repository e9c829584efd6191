import { openPersonal } from '../audit/personal.js';
import { hashOf } from '../blobs.js';
import type { PersonKey } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { readCompressed } from './blob-contents.js';
import { blobsNaming, detectorOf, type Identity, recordsNaming } from './find-person.js';
import { type Row, readRows } from './rows.js';
import { READABLE_TABLES, TABLES, type TableName } from './tables.js';

export type ExportedFile = [path: string, content: Iterable<string | Uint8Array> | AsyncIterable<string>];

type Source = Reader & Pick<Scope, 'keyring'>;

const PROFILE = { id: true, name: true, email: true, createdAt: true } as const;

const line = (value: unknown): string => `${JSON.stringify(value)}\n`;
const manifest = (value: object): ExportedFile => ['manifest.json', [JSON.stringify(value, null, 2)]];

/** An audit entry also gets `person`: its sealed details, opened, unless the person has been erased. */
async function* linesOf(source: Source, table: TableName): AsyncGenerator<string> {
  const keys = new Map<string, PersonKey | null>();
  for await (const { json } of readRows(source, table)) {
    const row: Row | undefined = table === 'AuditEvent' ? JSON.parse(json) : undefined;
    const id = row?.personKeyId as string | null | undefined;
    if (id && !keys.has(id)) keys.set(id, await source.db.personKey.findUnique({ where: { id } }));
    const key = id && keys.get(id);
    yield row
      ? line({ ...row, person: key ? openPersonal(source.keyring, key, `${row.personal}`) : null })
      : `${json}\n`;
  }
}

export async function* organizationFiles(source: Source, about: object): AsyncGenerator<ExportedFile> {
  const { db, organizationId } = source;
  const rows: Record<string, number> = {};
  async function* counting(table: TableName): AsyncGenerator<string> {
    let count = 0;
    for await (const each of linesOf(source, table)) {
      count += 1;
      yield each;
    }
    rows[table] = count;
  }
  for (const table of READABLE_TABLES) yield [`tables/${table}.jsonl`, counting(table)];

  const users = await db.user.findMany({ where: { memberships: { some: { organizationId } } }, select: PROFILE });
  yield ['tables/User.jsonl', users.map(line)];
  // In hex, since two hashes may differ in case alone, which some disks do not tell apart.
  for await (const { key, content } of readCompressed(source, 'Blob'))
    yield [`blobs/${Buffer.from(key, 'base64url').toString('hex')}`, [content]];
  const withheld = Object.entries(TABLES).flatMap(([table, care]) => (care.withheld ? [[table, care.withheld]] : []));
  yield manifest({ ...about, rows: { ...rows, User: users.length }, withheld: Object.fromEntries(withheld) });
}

/** The rows that name the person or hold their account's id, and the source records that name them. */
export async function* personFiles(source: Source, about: object, person: Identity): AsyncGenerator<ExportedFile> {
  const { names: spellings, email, account } = person;
  const names = detectorOf(person);
  async function* rows(): AsyncGenerator<string> {
    for (const table of READABLE_TABLES)
      for await (const each of linesOf(source, table)) {
        const row: Row = JSON.parse(each);
        if (names(Object.values(row)) || (account && each.includes(account.id)))
          yield line({ place: TABLES[table].place, table, row });
      }
  }
  async function* records(): AsyncGenerator<string> {
    const seen = new Set<string>();
    for await (const record of recordsNaming(source, await blobsNaming(source, names), names)) {
      const text = line(record);
      if (seen.size < seen.add(hashOf(text)).size) yield text;
    }
  }
  yield ['rows.jsonl', rows()];
  yield ['records.jsonl', records()];
  const profile = account && { id: account.id, name: account.name, email, createdAt: account.createdAt };
  yield manifest({ ...about, person: { names: spellings, email, account: profile } });
}
