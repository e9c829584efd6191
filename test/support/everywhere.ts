import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gunzipSync, inflateSync } from 'node:zlib';
import yauzl from 'yauzl';
import { tablesOf } from './backups.js';
import { query } from './postgres.js';

/** As it is, and expanded if it is compressed as a blob or a Git object is. */
function legible(bytes: Buffer) {
  const expanded = [gunzipSync, inflateSync].map((expand) => {
    try {
      return expand(bytes).toString();
    } catch {
      return '';
    }
  });
  return [bytes.toString(), ...expanded].join('\n');
}

/** Each `Table.column` in which some row matches. It knows the tables from PostgreSQL alone. */
export async function columnsMatching(url: string, pattern: RegExp) {
  const found = new Set<string>();
  for (const table of await tablesOf(url))
    for (const row of await query(url, `SELECT * FROM "${table}"`))
      for (const [column, value] of Object.entries(row))
        if (pattern.test(Buffer.isBuffer(value) ? legible(value) : JSON.stringify(value)))
          found.add(`${table}.${column}`);
  return [...found].sort();
}

export function filesMatching(folder: string, pattern: RegExp) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => {
    const path = join(folder, name);
    return pattern.test(name) || (statSync(path).isFile() && pattern.test(legible(readFileSync(path))));
  });
}

/** Text by path. */
export async function unzip(bytes: Buffer) {
  const zip = await promisify(yauzl.fromBuffer)(bytes, { lazyEntries: true });
  const files: Record<string, string> = {};
  await new Promise((resolve, reject) => {
    zip.on('error', reject).on('end', resolve);
    zip.on('entry', async (entry) => {
      files[entry.fileName] = `${await buffer(await promisify(zip.openReadStream.bind(zip))(entry))}`;
      zip.readEntry();
    });
    zip.readEntry();
  });
  return files;
}

export const jsonLines = (text: string) => text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
