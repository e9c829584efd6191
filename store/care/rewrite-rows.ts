import { createHash } from 'node:crypto';
import { searchWords } from '../../domain/attachments/words.js';
import { type Rewrite, rewriteJson } from '../../domain/care/traces.js';
import { Fault } from '../../domain/errors.js';
import { searchable } from '../../domain/memory/terms.js';
import { hashOf } from '../blobs.js';
import { wordsOf } from '../board/rows.js';
import type { Reader } from '../scope.js';
import { type Row, readRows } from './rows.js';
import { READABLE_TABLES, TABLES, type TableName } from './tables.js';

export const BUSY =
  'Nothing was erased, because work that could bring the name back is under way. Try again when it has ended, or turn on the kill switch first.';

/** The columns that follow from a row's text. A new version also keeps an open editor from saving the old text. */
const DERIVED: { [Table in TableName]?: (row: Row) => Row } = {
  Task: ({ title, body, version }) => ({
    words: wordsOf({ title: `${title}`, body: `${body}` }),
    version: Number(version) + 1,
    requestHash: null,
  }),
  Lesson: ({ text, output, version }) => ({ words: searchable(`${text}`, `${output}`), version: Number(version) + 1 }),
  Statement: ({ text }) => ({ words: searchable(`${text}`) }),
  Directive: ({ version }) => ({ version: Number(version) + 1 }),
  Passage: ({ text }) => ({ hash: createHash('sha256').update(`${text}`).digest('hex') }),
  // No later read may be taken for this one.
  Snapshot: ({ id, manifest }) => ({ hash: hashOf(JSON.stringify([id, manifest])), dataHash: hashOf(`${id}`) }),
};

async function saveRow({ db }: Reader, table: TableName, at: string, values: Row): Promise<void> {
  const columns = Object.keys(values).map((name) => `"${name}"`);
  const count = await db
    .$executeRawUnsafe(
      `UPDATE "${table}" SET (${columns}) = (SELECT ${columns} FROM jsonb_populate_record(NULL::"${table}", $1::jsonb))
       WHERE ctid = $2::tid`,
      JSON.stringify(values),
      at,
    )
    .catch((cause: Error) => {
      if (!/23505|unique/i.test(cause.message)) throw cause;
      const why = `Two things under "${TABLES[table].place}" would get the same name. Rename or remove one of them.`;
      throw new Fault('conflict', `Nothing was erased. ${why}`, { cause });
    });
  if (count === 0) throw new Fault('conflict', BUSY);
}

/** A passage is also found by the name of its file. */
async function indexAgain({ db }: Reader, attachmentIds: string[]): Promise<void> {
  for (const id of new Set(attachmentIds)) {
    const { name, passages } = await db.attachment.findUniqueOrThrow({
      where: { id },
      select: { name: true, passages: true },
    });
    const rows = passages.map(({ position, sheet, text }) => ({
      position,
      words: searchWords(`${sheet ?? ''} ${text}`).join(' '),
    }));
    await db.$executeRaw`
      UPDATE "Passage" passage
      SET search = setweight(to_tsvector('english', words), 'B') || to_tsvector('english', ${searchWords(name).join(' ')})
      FROM json_to_recordset(${JSON.stringify(rows)}::json) AS given(position int, words text)
      WHERE "attachmentId" = ${id}::uuid AND passage.position = given.position`;
  }
}

/** Rewrites every text in every row that is not kept, but in the tables of `except`. */
export async function rewriteRows(reader: Reader, rewrite: Rewrite, except: TableName[]): Promise<void> {
  const attachmentIds: string[] = [];
  for (const table of READABLE_TABLES.filter((name) => TABLES[name].kept !== 'true' && !except.includes(name)))
    for await (const { at, kept, json } of readRows(reader, table)) {
      const row: Row = JSON.parse(json);
      const changed = Object.entries(kept ? {} : row)
        .map(([column, value]): [string, unknown] => [column, rewriteJson(value, rewrite)])
        .filter(([column, value]) => value !== row[column]);
      if (changed.length === 0) continue;
      const values = Object.fromEntries(changed);
      await saveRow(reader, table, at, { ...values, ...DERIVED[table]?.({ ...row, ...values }) });
      if (table === 'Passage' || table === 'Attachment') attachmentIds.push(`${row.attachmentId ?? row.id}`);
    }
  await indexAgain(reader, attachmentIds);
}
