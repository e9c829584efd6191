import { daysBetween, formatDate } from '../calendar.js';
import { MEASURED_KINDS } from '../employee/config.js';
import { sourceOf } from '../metrics/dataset.js';
import { HOW_TO_SUPPLY } from '../metrics/gap.js';
import { latestColumn } from '../metrics/views/balance.js';
import { nameKey } from '../names.js';
import type { DataNote, RecordKind } from '../records.js';
import { listed } from '../report/words.js';
import { type Review, reads } from './review.js';

/** Kinds that no measure of another kind draws on. */
const SELF_CONTAINED: RecordKind[] = ['ledger', 'balance', 'receivable', 'issue'];

/** What went wrong in reading, less the files that play no part in this employee's figures. */
export function fileNotes(review: Review): DataNote[] {
  const unused = review.data.files.filter(({ kind }) => kind && SELF_CONTAINED.includes(kind) && !reads(review, kind));
  const names = new Set(unused.map(({ name }) => name));
  return review.data.notes.filter(({ source }) => !names.has(source));
}

/** Sources that are used although they are old, too new or incomplete. */
export function sourceNotes(review: Review): DataNote[] {
  const { data } = review;
  const notes: DataNote[] = [];
  const note = (kind: RecordKind, message: string): void => {
    notes.push({ source: sourceOf(data, kind), message });
  };

  for (const kind of MEASURED_KINDS.filter((each) => reads(review, each))) {
    const coverage = data.coverage[kind];
    const asOf = kind === 'balance' ? latestColumn(data) : coverage?.asOf;
    if (!coverage || !asOf) continue;
    const age = daysBetween(asOf, data.date);
    if (age > (coverage.staleAfterDays ?? Infinity))
      note(kind, `It is stale: it runs to ${formatDate(asOf)} (${asOf}), ${age} days ago. ${HOW_TO_SUPPLY[kind]}`);
    if (age < 0 && kind === 'receivable')
      note(
        kind,
        `It is dated ${formatDate(asOf)}, after this run's date, so it shows what was open on that later day.`,
      );
  }

  if (
    reads(review, 'capacity') &&
    data.coverage.capacity &&
    !data.files.some(({ kind }) => kind === 'time_off') &&
    !data.coverage.time_off
  )
    note('time_off', `None was found, so nobody is counted as off. ${HOW_TO_SUPPLY.time_off}`);

  const issueLacks = reads(review, 'issue') ? (data.coverage.issue?.lacks ?? []) : [];
  if (issueLacks.includes('done')) {
    const statuses = listed(data.settings.doneStatuses);
    const done = new Set(data.settings.doneStatuses.map(nameKey));
    const open = [...new Set(data.records.issue?.map(({ status }) => status))].filter(
      (status) => !done.has(nameKey(status)),
    );
    const others = open.length > 0 ? ` These count as open: ${listed(open, 20)}.` : '';
    note(
      'issue',
      `It has no Status Category, so these statuses count as done: ${statuses}.${others} To change them: cadre settings doneStatuses "[Done, Shipped]".`,
    );
  }
  if (issueLacks.includes('flagged'))
    note('issue', 'It has no Flagged column, so only a status can mark an issue as blocked.');
  return notes;
}
