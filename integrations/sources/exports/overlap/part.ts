import type { IsoDate, Span } from '../../../../domain/calendar.js';
import type { FileReport, RecordKind } from '../../../../domain/records.js';
import type { Reading } from '../reading.js';

/** One table that was read. The overlap rules take from it what a newer one supplies. */
export interface Part<Kind extends RecordKind = RecordKind> extends Reading<Kind> {
  report: FileReport;
  modifiedAt: Date;
  spans: Span[];
  asOf: IsoDate | null;
}

/** Copying or unpacking a folder gives its files times this close, in no meaningful order. */
const SAME_TIME_MS = 60_000;

export function newestFirst(a: Part, b: Part): number {
  const byFooter = a.exportedAt && b.exportedAt ? b.exportedAt - a.exportedAt : 0;
  const byModified = b.modifiedAt.getTime() - a.modifiedAt.getTime();
  return (
    byFooter ||
    (Math.abs(byModified) > SAME_TIME_MS ? byModified : 0) ||
    (b.asOf ?? '').localeCompare(a.asOf ?? '') ||
    byModified ||
    b.report.name.localeCompare(a.report.name, 'en')
  );
}

/** Records that other files supply some or all of what a part has. */
export function giveWay(part: Part, to: Iterable<Part>, what: string, wholly: boolean): void {
  const names = [...new Set([...to].map(({ report }) => report.name))].join(', ');
  if (!names) return;
  if (wholly) part.report.status = 'superseded';
  part.report.reason = `It overlaps ${names}, which supplies ${what}, so nothing is counted twice. ${wholly ? 'You can remove it.' : 'The rest of it is used.'}`;
}
