import type { IsoDate } from '../../../../domain/calendar.js';
import type { AgingBucket } from '../../../../domain/records.js';
import { titleKey } from '../cells/text.js';
import { EXPORT_AGAIN, refuseRow } from '../refusal.js';
import type { Cell } from '../tables/table.js';
import type { Figures, Line } from './figures.js';
import { knownUntil, type Report, refuseCutShort } from './report.js';

export const BUCKETS: [AgingBucket, RegExp, lastDay: number][] = [
  ['current', /^current$/, 0],
  ['1_30', /^1 (to )?30\b/, 30],
  ['31_60', /^31 (to )?60\b/, 60],
  ['61_90', /^61 (to )?90\b/, 90],
  ['91_plus', /^(91( and over| or more| days|$)|(over )?90( days)?$)/, Infinity],
];

export function bucketOf(title: Cell | undefined): AgingBucket | undefined {
  const key = titleKey(title);
  return BUCKETS.find(([, pattern]) => pattern.test(key))?.[0];
}

export function agingDate(report: Report): IsoDate | null {
  return report.period ? knownUntil(report, report.period.to) : (report.footer?.day ?? null);
}

/** Parts the TOTAL row from the rest. With nothing open there is none, and only the footer shows the file to be whole. */
export function splitAtTotal(report: Report, { lines }: Figures): { rows: Line[]; total: Line | null } {
  if (lines.length === 0 && report.footer) return { rows: [], total: null };
  const index = lines.findLastIndex(({ label }) => /^(grand )?total$/i.test(label));
  const total = lines[index] ?? refuseCutShort(report, 'TOTAL');
  if (total.bare && !report.footer) refuseCutShort(report, 'TOTAL');
  const stray = lines.slice(index + 1).find(({ bare }) => !bare);
  if (stray) refuseRow(stray.row.line, `it has figures below the TOTAL row. ${EXPORT_AGAIN}`);
  return { rows: lines.slice(0, index), total };
}

/** A sub-customer is written `Parent:Child`. */
export function topCustomer(name: string): string {
  return name.split(/:(?! )/)[0]?.trim() || name;
}
