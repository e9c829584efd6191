import Papa from 'papaparse';
import { type AuditFilter, listEntries, type ShownEntry } from '../store/audit/list.js';
import type { Scope } from '../store/scope.js';

const BATCH = 1000;
const HEADER = [
  'Entry',
  'Time (UTC)',
  'Actor',
  'Actor id',
  'Action',
  'Target type',
  'Target',
  'Target id',
  'Email',
  'Before',
  'After',
];

/** What a spreadsheet would run, which gets an apostrophe before it. Some trim spaces and fold full-width signs first. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

function lines(rows: unknown[][]): string {
  return `${Papa.unparse(rows, { quotes: true, escapeFormulae: FORMULA })}\r\n`;
}

function cells({ sequence, at, actor, action, target, person, before, after }: ShownEntry): unknown[] {
  const changed = [before, after].map((value) => (value === null ? '' : JSON.stringify(value)));
  return [
    sequence,
    at.toISOString(),
    actor.name,
    actor.id,
    action,
    target.type,
    target.name,
    target.id,
    person?.email,
    ...changed,
  ];
}

/** Newest first. It reads a batch only when the one before has been taken. */
export async function* auditCsv(scope: Scope, filter: AuditFilter): AsyncGenerator<Buffer> {
  // Without the byte-order mark, Excel does not read the file as UTF-8.
  yield Buffer.from(`\uFEFF${lines([HEADER])}`);
  let batch: ShownEntry[] = [];
  do {
    batch = await listEntries(scope, filter, batch.at(-1)?.sequence, BATCH);
    if (batch.length > 0) yield Buffer.from(lines(batch.map(cells)));
  } while (batch.length === BATCH);
}
