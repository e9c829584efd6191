import type { Findings } from '../results.js';
import { reviewBooks } from './books.js';
import { missingValueNotes } from './missing-values.js';
import { type Review, reads } from './review.js';
import { shortExports } from './short-exports.js';
import { silentStaff } from './silent-staff.js';
import { fileNotes, sourceNotes } from './sources.js';
import { unmatchedNames } from './unmatched-names.js';

/** Data Quality: all that a reader should know before relying on the figures, the most serious first. */
export function reviewData(review: Review): Pick<Findings, 'notes' | 'settledMonths'> {
  const books = reads(review, 'ledger') ? reviewBooks(review) : { notes: [], settledMonths: {} };
  const names = unmatchedNames(review.data, (kind) => reads(review, kind));
  return {
    notes: [
      ...fileNotes(review),
      ...missingValueNotes(review),
      ...sourceNotes(review),
      ...silentStaff(review),
      ...shortExports(review),
      ...books.notes,
      ...names.notes,
    ],
    settledMonths: books.settledMonths,
  };
}
