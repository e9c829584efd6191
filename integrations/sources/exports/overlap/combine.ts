import type { IsoDate } from '../../../../domain/calendar.js';
import { nameKey } from '../../../../domain/names.js';
import type { Collection, Coverage, DataNote, RecordKind, RecordOf } from '../../../../domain/records.js';
import { newestFirst, type Part } from './part.js';
import { OVERLAP_RULES } from './rules.js';
import { mergeSpans } from './spans.js';

/** Makes one set of records from all the tables, and writes in each table's report what became of it. */
export function combine(parts: Part[], date: IsoDate): Omit<Collection, 'files'> {
  const sorted = ofOneCompany(parts.toSorted(newestFirst));
  const combined: Omit<Collection, 'files'> = { records: {}, coverage: {}, notes: [] };
  const add = <Kind extends RecordKind>(kind: Kind): void => {
    const ofKind = sorted.filter(({ report }) => report.kind === kind) as Part<Kind>[];
    if (ofKind.length === 0) return;
    OVERLAP_RULES[kind]?.(ofKind, date);
    const used = ofKind
      .filter(({ report }) => report.status === 'used')
      .sort((a, b) => a.report.name.localeCompare(b.report.name, 'en'));
    for (const { report, records } of used) report.records = records.length;
    const records = ([] as RecordOf[Kind][]).concat(...used.map((part) => part.records));
    Object.assign(combined.records, { [kind]: records });
    combined.coverage[kind] = coverageOf(kind, used);
    combined.notes.push(...notesOn(used));
  };
  for (const kind of Object.keys(OVERLAP_RULES) as RecordKind[]) add(kind);
  return combined;
}

/** Keeps the company that has the most kinds of report, else the newest report. */
function ofOneCompany(parts: Part[]): Part[] {
  const isOf = (company: string, part: Part): boolean => nameKey(part.company ?? company) === nameKey(company);
  const kindsOf = (company: string): number =>
    new Set(parts.filter((part) => isOf(company, part)).map(({ report }) => report.kind)).size;
  const [main] = [...new Set(parts.flatMap(({ company }) => company ?? []))].sort((a, b) => kindsOf(b) - kindsOf(a));
  if (!main) return parts;
  for (const { report, company } of parts.filter((part) => !isOf(main, part))) {
    report.status = 'skipped';
    report.reason = `It is for the company "${company}", but the reports in use are for "${main}". Keep each company's exports in a folder of its own.`;
  }
  return parts.filter((part) => isOf(main, part));
}

function coverageOf(kind: RecordKind, parts: Part[]): Coverage {
  const bases = parts.flatMap(({ basis }) => basis ?? []);
  const dates = parts.flatMap(({ asOf }) => asOf ?? []).sort();
  const company = parts.find((part) => part.company)?.company;
  return {
    sources: parts.map(({ report }) => report.name),
    asOf: dates.at(-1) ?? null,
    spans: mergeSpans(
      parts.flatMap(({ spans }) => spans),
      kind !== 'balance',
    ),
    lacks: [...new Set(parts.flatMap(({ lacks }) => lacks ?? []))],
    ...(bases.length > 0 && { basis: bases.includes('cash') ? 'cash' : 'accrual' }),
    ...(company && { company }),
  };
}

function notesOn(parts: Part[]): DataNote[] {
  const accrual = parts.find(({ basis }) => basis === 'accrual');
  return parts.flatMap(({ report, notes = [], basis }) => {
    const mixed =
      basis === 'cash' && accrual
        ? [
            `It is on a cash basis and ${accrual.report.name} is not, so their months do not compare. Export both on one basis.`,
          ]
        : [];
    return [...notes, ...mixed].map((message) => ({ source: report.name, message }));
  });
}
