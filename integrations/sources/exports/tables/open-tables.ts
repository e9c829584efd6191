import { refuse } from '../refusal.js';
import { csvTables } from './csv.js';
import type { Breathe, Table } from './table.js';

/** The tables in a file, whatever its name says. `fits` picks among the delimiters that a text file might have. */
export async function openTables(
  name: string,
  bytes: Uint8Array,
  fits: (table: Table) => boolean,
  breathe: Breathe,
): Promise<Table[]> {
  const signature = Buffer.from(bytes.subarray(0, 4)).toString('latin1');
  if (signature === '%PDF') refuse('It is a PDF. Export the report as CSV or XLSX.');
  if (signature === '\xd0\xcf\x11\xe0')
    refuse('It is an old XLS file or has a password. Save it as XLSX or CSV, without one.');
  const tables =
    signature === 'PK\x03\x04'
      ? await (await import('./xlsx.js')).xlsxTables(name, bytes, breathe)
      : likeliest(await csvTables(name, bytes, breathe), fits);
  if (!tables[0]?.head.length) refuse('It is empty. Export it again.');
  return tables;
}

function likeliest(tables: Table[], fits: (table: Table) => boolean): Table[] {
  const fitting = tables.find(fits);
  return fitting ? [fitting] : tables.slice(0, 1);
}
