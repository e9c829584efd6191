import { Decimal } from 'decimal.js';
import type { Measure } from '../employee/config.js';
import type { RecordOf } from '../records.js';
import { type Dataset, unreadSource } from './dataset.js';
import { compile, faultyExpression, isNumeric, type Lookup, namesIn } from './expression.js';
import { Gap, missingSource } from './gap.js';
import { VIEWS } from './views/index.js';
import type { Table } from './views/view.js';
import type { Period } from './window.js';

/** A row that a measure took in: its place among the records of its kind, what it gave, and to whom. */
export type Contribution = [index: number, value: number, subject: string | null];

export interface Measured {
  period: Period;
  total: Decimal | Gap;
  /** The subjects that have rows; a Gap where that is unknown. */
  subjects: string[] | Gap;
  of(subject: string): Decimal | Gap;
  partial?: string | undefined;
  rows: Contribution[];
}

interface Tally {
  /** How often each value occurred. Values repeat so much that this saves most of the decimal arithmetic. */
  counts: Map<number, number>;
  gap?: Gap;
}

function aggregate(measure: Measure, { counts, gap }: Tally): Decimal | Gap {
  if (gap) return gap;
  let sum = new Decimal(0);
  let rows = 0;
  let [least, most] = [Infinity, -Infinity];
  for (const [value, count] of counts) {
    sum = sum.plus(new Decimal(value).times(count));
    rows += count;
    [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  if (measure.aggregate === 'sum' || measure.aggregate === 'count') return sum;
  if (rows === 0) return new Gap('Scorecard', `There are no rows for "${measure.label}".`);
  return { mean: sum.div(rows), min: new Decimal(least), max: new Decimal(most) }[measure.aggregate];
}

function tabulate<Row>(measure: Measure, table: Table<Row>, records: Row[], period: Period): Measured {
  const where = measure.where === undefined ? null : compile(measure.where);
  const amount = measure.of === undefined ? null : compile(measure.of);
  const total: Tally = { counts: new Map() };
  const tallies = new Map<string, Tally>();
  const rows: Contribution[] = [];

  /** Null for a row that the filter leaves out. */
  function contributionOf(lookup: Lookup): number | Gap | null {
    const kept = where ? where(lookup) : true;
    if (kept !== true) {
      if (kept instanceof Gap) return kept;
      return kept === false ? null : faultyExpression(`${measure.where}`, 'it is not true or false');
    }
    const value = amount ? amount(lookup) : 1;
    if (value === null || value instanceof Gap) return value;
    return isNumeric(value) ? Number(value) : faultyExpression(`${measure.of}`, 'it is not a number');
  }

  function add(tally: Tally, value: number | Gap): void {
    if (value instanceof Gap) tally.gap ??= value;
    else tally.counts.set(value, (tally.counts.get(value) ?? 0) + 1);
  }

  let record: Row;
  const lookup: Lookup = (name) => table.fields[name]?.(record) ?? null;
  for (let index = 0; index < records.length; index++) {
    record = records[index] as Row;
    if (!table.includes(record)) continue;
    const value = contributionOf(lookup);
    if (value === null) continue;

    const subject = measure.by ? (lookup(measure.by) as string | null) : null;
    if (subject !== null && !tallies.has(subject)) tallies.set(subject, { counts: new Map() });
    add(total, value);
    if (subject !== null) add(tallies.get(subject) as Tally, value);
    if (!(value instanceof Gap)) rows.push([index, value, subject]);
  }

  const [unreliable] = table.unreliable?.values() ?? [];
  return {
    period,
    rows,
    partial: table.partial,
    total: unreliable ?? aggregate(measure, total),
    subjects: [...tallies.keys()].sort(),
    of: (subject) =>
      (measure.by === 'project' ? table.unreliable?.get(subject) : unreliable) ??
      aggregate(measure, tallies.get(subject) ?? { counts: new Map() }),
  };
}

export function evaluateMeasure<Kind extends Measure['kind']>(
  measure: Measure & { kind: Kind },
  data: Dataset,
  period: Period,
): Measured {
  const kind: Kind = measure.kind;
  const unknown = (gap: Gap): Measured => ({ period, total: gap, subjects: gap, of: () => gap, rows: [] });
  const table = data.coverage[kind]
    ? VIEWS[kind].open(data, period)
    : (unreadSource(data, kind) ?? missingSource(kind));
  if (table instanceof Gap) return unknown(table);

  const fields = namesIn(`${measure.where ?? ''} + ${measure.of ?? ''}`).variables;
  const gap = fields.map((field) => table.unknown?.[field]).find(Boolean);
  const records: RecordOf[Kind][] = data.records[kind] ?? [];
  return gap ? unknown(gap) : tabulate(measure, table, records, period);
}
