import { setImmediate } from 'node:timers/promises';
import { localDate } from '../../../domain/calendar.js';
import { Fault } from '../../../domain/errors.js';
import type { OrganizationSettings } from '../../../domain/organization-settings.js';
import type { Collection, FileReport, RecordKind } from '../../../domain/records.js';
import type { LiveQuery, SourceContext } from '../adapter.js';
import { readSettled } from './cells/settle.js';
import { cleanText } from './cells/text.js';
import { EXPORT_LIMITS, sizeGate } from './limits.js';
import { combine } from './overlap/combine.js';
import type { Part } from './overlap/part.js';
import { recognize } from './recognize.js';
import { refuse } from './refusal.js';
import { openTables } from './tables/open-tables.js';
import { type Breathe, filled, type Table } from './tables/table.js';

export interface ExportFile {
  name: string;
  bytes: Uint8Array;
  modifiedAt: Date;
}

/** A file whose bytes could not or may not be fetched. */
export interface UnreadFile {
  name: string;
  reason: string;
}

const BREATH_MS = 100;
/** Together these settle which company the folder is about, so a query for one needs the others. */
const COMPANY_REPORTS: RecordKind[] = ['ledger', 'balance', 'receivable'];
const UNKNOWN =
  'It is not a layout that Cadre knows. If it holds time entries, map its columns with the `timeMappings` setting; otherwise export a supported report, or remove it.';

/** A bad file never fails the whole: it is reported as skipped, with a note that says why. */
export async function readExports(
  files: (ExportFile | UnreadFile)[],
  { settings, heartbeat, date }: Pick<SourceContext, 'settings' | 'heartbeat' | 'date'>,
  query?: LiveQuery,
): Promise<Collection> {
  const reports: FileReport[] = [];
  const parts: Part[] = [];
  const admit = sizeGate();
  const breathe = breather(heartbeat);
  for (const file of files) {
    await breathe();
    const name = cleanText(file.name);
    try {
      if ('reason' in file) refuse(file.reason);
      const tooLarge = admit(file.bytes.length);
      if (tooLarge) refuse(tooLarge);
      const fits = (table: Table): boolean => recognize(table, settings)?.partial === false;
      for (const table of await openTables(name, file.bytes, fits, breathe)) {
        if (query && !bearsOn(query, table, settings)) continue;
        const report = skipped(table.name, null);
        reports.push(report);
        const room = EXPORT_LIMITS.records - parts.reduce((sum, { records }) => sum + records.length, 0);
        await readTable(table, report, file.modifiedAt, settings, room).then(
          (part) => parts.push(part),
          (error) => {
            report.reason = reasonOf(error);
          },
        );
      }
    } catch (error) {
      reports.push(skipped(name, reasonOf(error)));
    }
  }
  const { records, coverage, notes } = combine(parts, date);
  const reasons = reports.flatMap(({ name, status, reason }) =>
    reason ? [{ source: name, message: status === 'skipped' ? `Skipped. ${reason}` : reason }] : [],
  );
  return { records, coverage, files: reports, notes: [...reasons, ...notes] };
}

/** Judged by the header alone. */
function bearsOn({ kind }: LiveQuery, table: Table, settings: OrganizationSettings): boolean {
  const found = recognize(table, settings)?.kind;
  return (COMPANY_REPORTS.includes(kind) ? COMPANY_REPORTS : [kind]).some((needed) => needed === found);
}

/** Called very often, so it only acts a few times a second. */
function breather(heartbeat: () => void): Breathe {
  let last = Number.NEGATIVE_INFINITY;
  return async () => {
    if (performance.now() - last < BREATH_MS) return;
    heartbeat();
    await setImmediate();
    last = performance.now();
  };
}

async function readTable(
  table: Table,
  report: FileReport,
  modifiedAt: Date,
  settings: OrganizationSettings,
  room: number,
): Promise<Part> {
  const recognized = recognize(table, settings);
  if (!recognized || recognized.partial) report.columns = likelyHeader(table);
  if (!recognized) refuse(UNKNOWN);
  report.layout = recognized.layout;
  report.kind = recognized.kind;
  const reading = await readSettled(table, recognized, settings);
  if (reading.records.length > room)
    refuse(`The limit for all files together is ${EXPORT_LIMITS.records} rows. Remove old exports.`);
  report.status = 'used';
  // Nothing in a Jira export says when it was made.
  const asOf = recognized.kind === 'issue' ? localDate(modifiedAt, settings.timeZone) : (reading.asOf ?? null);
  return { ...reading, report, modifiedAt, asOf, spans: reading.spans ?? [] };
}

/** The first of the widest rows, since title lines are narrower. */
function likelyHeader({ head }: Table): string[] {
  const rows = head.map(filled);
  const widest = Math.max(...rows.map(({ length }) => length));
  return (rows.find(({ length }) => length === widest) ?? []).slice(0, 200).map(cleanText);
}

function skipped(name: string, reason: string | null): FileReport {
  return { name, status: 'skipped', layout: null, kind: null, records: 0, reason };
}

/** Anything but a refusal is a cancellation or a bug, and must not pass for a bad file. */
function reasonOf(error: unknown): string {
  if (error instanceof Fault) return error.message;
  throw error;
}
