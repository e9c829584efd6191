import { type IsoDate, monthOf, monthSpan, type Span, within } from '../../../../domain/calendar.js';
import { nameKey } from '../../../../domain/names.js';
import type { RecordKind, RecordOf } from '../../../../domain/records.js';
import { projectKeyOf } from '../flat/jira.js';
import { giveWay, type Part } from './part.js';
import { overlaps } from './spans.js';

/** Takes from each part, given newest first, what another supplies. */
type Rule<Kind extends RecordKind> = (parts: Part<Kind>[], date: IsoDate) => void;

export const OVERLAP_RULES: { [Kind in RecordKind]?: Rule<Kind> } = {
  ledger: (parts) =>
    byColumn(
      parts,
      ({ to }) => monthOf(to),
      ({ month }) => month,
      isWholeMonth,
    ),
  balance: (parts) =>
    byColumn(
      parts,
      ({ to }) => to,
      ({ date }) => date,
      (span, { asOf }) => span.to <= (asOf ?? ''),
    ),
  receivable: oneAging,
  time: byDatesAndPeople,
  issue: byJiraProject,
  capacity: (parts) => byName(parts, ({ person }) => person, 'the same people'),
  time_off: (parts) => byName(parts, ({ person }) => person, 'time off for the same people'),
  budget: (parts) => byName(parts, ({ project }) => project, 'the same projects'),
  contact: (parts) => byName(parts, ({ client }) => client, 'the same clients'),
};

function isWholeMonth({ from, to }: Span): boolean {
  const month = monthSpan(monthOf(to));
  return from === month.from && to === month.to;
}

/** Each column comes from the newest report that has it complete, else from the newest that has it. */
function byColumn<Kind extends RecordKind>(
  parts: Part<Kind>[],
  columnOf: (span: Span) => string,
  recordColumn: (record: RecordOf[Kind]) => string,
  isComplete: (span: Span, part: Part<Kind>) => boolean,
): void {
  const columns = parts.flatMap((part) => part.spans.map((span) => ({ part, span })));
  const owners = new Map<string, Part<Kind>>();
  for (const { part, span } of [...columns.filter(({ part, span }) => isComplete(span, part)), ...columns]) {
    if (!owners.has(columnOf(span))) owners.set(columnOf(span), part);
  }
  for (const part of parts) {
    const lost = part.spans.map(columnOf).filter((column) => owners.get(column) !== part);
    part.spans = part.spans.filter((span) => owners.get(columnOf(span)) === part);
    part.records = part.records.filter((record) => owners.get(recordColumn(record)) === part);
    const what = lost.length === 1 ? `${lost[0]}` : `${lost.length} columns from ${lost[0]} to ${lost.at(-1)}`;
    giveWay(
      part,
      lost.flatMap((column) => owners.get(column) ?? []),
      what,
      part.spans.length === 0,
    );
  }
}

/** An aging lists all that is open, so two can never be added. */
function oneAging(parts: Part<'receivable'>[], date: IsoDate): void {
  const details = parts.filter(({ summary }) => !summary);
  const candidates = details.length > 0 ? details : parts;
  const past = candidates
    .filter(({ asOf }) => (asOf ?? '') <= date)
    .sort((a, b) => (b.asOf ?? '').localeCompare(a.asOf ?? ''));
  const best = past[0] ?? candidates.toSorted((a, b) => (a.asOf ?? '').localeCompare(b.asOf ?? ''))[0];
  for (const part of parts) {
    if (best && part !== best)
      giveWay(part, [best], part.summary && !best.summary ? 'the open balances in detail' : 'the open balances', true);
  }
}

/** Files with no person in common are different teams or trackers, and both count. */
function byDatesAndPeople(parts: Part<'time'>[]): void {
  if (parts.length < 2) return;
  const teams = parts.map((part) => ({
    part,
    people: new Set([...new Set(part.records.map(({ person }) => person))].map(nameKey)),
  }));
  for (const [index, { part, people }] of teams.entries()) {
    const newer = teams
      .slice(0, index)
      .filter((other) => other.part.records.length > 0 && [...people].some((person) => other.people.has(person)))
      .map((other) => other.part)
      .filter((other) => other.spans.some((span) => part.spans.some((own) => overlaps(span, own))));
    const taken = newer.flatMap(({ spans }) => spans);
    const kept = part.records.filter(({ date }) => !taken.some((span) => within(date, span)));
    const what = `${taken.map(({ from, to }) => `${from} to ${to}`).join(' and ')} in place of ${part.records.length - kept.length} entries here`;
    giveWay(part, newer, what, kept.length === 0);
    part.records = kept;
  }
}

/** Files with no issue in common are pages of one export. Otherwise the newer has each of its projects as it is now. */
function byJiraProject(parts: Part<'issue'>[]): void {
  const keys = parts.map(({ records }) => new Set(records.map(({ key }) => key)));
  for (const [index, part] of parts.entries()) {
    const newer = parts.slice(0, index).filter(({ records }) => records.some(({ key }) => keys[index]?.has(key)));
    const taken = new Set(newer.flatMap(({ records }) => records.map(({ key }) => projectKeyOf(key))));
    part.records = part.records.filter(({ key }) => !taken.has(projectKeyOf(key)));
    giveWay(part, newer, `the issues of ${[...taken].slice(0, 10).join(', ')}`, part.records.length === 0);
  }
}

function byName<Kind extends RecordKind>(
  parts: Part<Kind>[],
  nameOf: (record: RecordOf[Kind]) => string,
  what: string,
): void {
  const owners = new Map<string, Part<Kind>>();
  for (const part of parts) {
    const newer = new Set<Part<Kind>>();
    part.records = part.records.filter((record) => {
      const key = nameKey(nameOf(record));
      const owner = owners.get(key) ?? part;
      owners.set(key, owner);
      if (owner !== part) newer.add(owner);
      return owner === part;
    });
    giveWay(part, newer, what, part.records.length === 0);
  }
}
