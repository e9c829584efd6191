import { Decimal } from 'decimal.js';
import { addDays, within } from '../calendar.js';
import { type Dataset, sourceOf } from '../metrics/dataset.js';
import type { SubjectKind } from '../names.js';
import type { DataNote, RecordKind, TimeEntry } from '../records.js';
import { formatFigure } from '../report/figures.js';
import { counted } from '../report/words.js';

const NAMES_PER_NOTE = 25;

/** A name that has not been used for this long is taken to be history. */
const RECENT_DAYS = 90;

interface UnmatchedName {
  kind: SubjectKind;
  name: string;
  /** The hours or money that ride on it. */
  stakes: string;
  /** The names that it might be another spelling of. */
  candidates: string[];
}

interface Mismatch {
  kind: SubjectKind;
  source: RecordKind;
  /** Each name with what rides on it. */
  names: Map<string, string>;
  known: Set<string>;
  consequence: string;
}

function strays(data: Dataset, kind: 'person' | 'project', known: Set<string>): Map<string, string> {
  const past = { from: '0001-01-01', to: addDays(data.date, -1) };
  const recently = addDays(data.date, -RECENT_DAYS);
  const groups = new Map<string, TimeEntry[]>();
  for (const entry of data.records.time ?? []) {
    // Internal projects have no budget, and need none.
    if (!within(entry.date, past) || (kind === 'project' && !entry.billable)) continue;
    const name = entry[kind] && data.name(kind, entry[kind]);
    if (!name || known.has(name)) continue;
    const group = groups.get(name);
    if (group) group.push(entry);
    else groups.set(name, [entry]);
  }

  const sum = (values: number[]): number =>
    values.reduce((total, value) => total.plus(value), new Decimal(0)).toNumber();
  const stakes = (entries: TimeEntry[]): string => {
    const hours = formatFigure(sum(entries.map((entry) => entry.hours)), 'hours');
    const currencies = new Set(entries.map(data.money.currencyOf));
    const [currency] = currencies;
    const amount = sum(entries.map((entry) => entry.amount ?? 0));
    const priced = kind === 'project' && currency && currencies.size === 1 && amount !== 0;
    return priced ? `${hours}, ${formatFigure(amount, currency, { cents: true })}` : hours;
  };
  const recent = [...groups].filter(([, entries]) => entries.some(({ date }) => date >= recently));
  return new Map(recent.map(([name, entries]) => [name, stakes(entries)]));
}

function mismatches(data: Dataset, used: (kind: RecordKind) => boolean): Mismatch[] {
  const found: Mismatch[] = [];
  if (used('capacity') && data.records.capacity && data.coverage.capacity) {
    const known = new Set(data.records.capacity.map(({ person }) => data.name('person', person)));
    const off = (data.records.time_off ?? []).map(({ person }) => data.name('person', person));
    const absences = (name: string): [string, string] => [
      name,
      counted(off.filter((each) => each === name).length, 'absence'),
    ];
    const consequence = 'Not in the people file, and so left out of available and delivery hours';
    found.push({ kind: 'person', source: 'time', names: strays(data, 'person', known), known, consequence });
    found.push({
      kind: 'person',
      source: 'time_off',
      names: new Map(off.filter((name) => !known.has(name)).map(absences)),
      known,
      consequence,
    });
  }
  if (used('budget') && data.records.budget && data.coverage.budget) {
    const known = new Set(data.records.budget.map(({ project }) => data.name('project', project)));
    const consequence = 'Billable work on projects that are not in the budgets';
    found.push({ kind: 'project', source: 'time', names: strays(data, 'project', known), known, consequence });
  }
  return found.filter(({ names }) => names.size > 0);
}

/** Names in one source that match nothing in another, each with the hours or money that ride on it. */
export function unmatchedNames(
  data: Dataset,
  used: (kind: RecordKind) => boolean,
): { notes: DataNote[]; unmatched: UnmatchedName[] } {
  const found = mismatches(data, used);
  const notes = found.map(({ kind, source, names, consequence }) => {
    const shown = [...names].slice(0, NAMES_PER_NOTE).map(([name, stakes]) => `${name} (${stakes})`);
    const more = names.size > shown.length ? `; and ${names.size - shown.length} more` : '';
    const fix = `Add each one, or confirm it as another name: cadre alias ${kind} "THIS NAME" "KNOWN NAME".`;
    return { source: sourceOf(data, source), message: `${consequence}: ${shown.join('; ')}${more}. ${fix}` };
  });
  const unmatched = found.flatMap(({ kind, names, known }) =>
    [...names]
      .slice(0, NAMES_PER_NOTE)
      .map(([name, stakes]) => ({ kind, name, stakes, candidates: [...known].sort() })),
  );
  return { notes, unmatched };
}
