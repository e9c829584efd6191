import { type ReactNode, use } from 'react';
import { capitalized } from '../../domain/report/words.js';
import { Status } from '../ui/status.js';
import { ReadingContext } from './reading.js';

/** A rating in its scale's colour. Any other word stays plain. */
export function Rating({ rating }: { rating: string | null | undefined }): ReactNode {
  const grade = use(ReadingContext)?.scorecard.scale.find((step) => step.rating === rating);
  return grade ? <Status tone={grade.tone}>{capitalized(grade.rating)}</Status> : rating;
}
