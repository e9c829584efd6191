import { isUtf8 } from 'node:buffer';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Reader } from '../scope.js';
import { streamRows } from './rows.js';

const expand = promisify(gunzip);

/** Each row of a table of compressed bytes, expanded. `key` is the column that names it. */
export async function* readCompressed(
  reader: Reader,
  table: 'Blob' | 'SourceState',
): AsyncGenerator<{ key: string; content: Buffer }> {
  const query = `SELECT ${table === 'Blob' ? 'hash' : 'key'} AS key, data FROM "${table}" WHERE "organizationId" = $1::uuid`;
  for await (const { key, data } of streamRows<{ key: string; data: Uint8Array }>(reader, query, 10))
    yield { key, content: await expand(data) };
}

/** An upload may be in any encoding. Of a workbook, which is compressed again, this gives nothing legible. */
export function textOf(content: Buffer): string {
  if (isUtf8(content)) return content.toString();
  return content.toString(content[0] === 0xff && content[1] === 0xfe ? 'utf16le' : 'latin1');
}
