import { readFileSync } from 'node:fs';
import { Decimal } from 'decimal.js';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { readExports } from '../../integrations/sources/exports/read-exports.js';

export const MODIFIED = new Date('2026-12-15T03:00:00Z');

export const agencyFile = (name) => readFileSync(new URL(`../fixtures/agency/${name}`, import.meta.url), 'utf8');
export const rowsOf = (text) => Papa.parse<string[]>(text.trimEnd(), { delimiter: ',' }).data;
export const csv = (rows, delimiter = ',') => `${Papa.unparse(rows, { delimiter })}\r\n`;
export const total = (records, field = 'amount') => Decimal.sum(0, ...records.map((each) => each[field])).toNumber();

export function contextOf(settings = {}) {
  return { settings: organizationSettingsSchema.parse(settings), date: '2026-12-15', heartbeat() {} };
}

/** Files by name: text, bytes, or either of them with the hours since it was modified. */
export function read(files, settings = {}) {
  const list = Object.entries(files).map(([name, file]) => {
    const [content, hoursOld] = Array.isArray(file) ? file : [file, 0];
    return { name, bytes: Buffer.from(content), modifiedAt: new Date(MODIFIED.getTime() - hoursOld * 3_600_000) };
  });
  return readExports(list, contextOf(settings));
}

/** The records of a file that must be usable, without their origins. */
export async function recordsOf(content, settings = {}) {
  const { files, records } = await read({ file: content }, settings);
  expect(files).toMatchObject([{ status: 'used', reason: null }]);
  return Object.values(records).flatMap((list) => list.map(({ file, line, ...record }) => record));
}

/** The note on a file that must be skipped whole. */
export async function refusalOf(content, settings = {}) {
  const { files, records, coverage, notes } = await read({ file: content }, settings);
  expect({ files, records, coverage }).toEqual({
    files: [expect.objectContaining({ status: 'skipped', records: 0 })],
    records: {},
    coverage: {},
  });
  expect(notes).toEqual([{ source: 'file', message: expect.stringContaining(files[0].reason) }]);
  return notes[0].message;
}
