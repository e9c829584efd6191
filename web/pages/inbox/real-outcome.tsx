import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useApi } from '../../data/queries.js';
import { ACTION_STATUSES } from '../actions/action-words.js';

/** What became of an approval that somebody else decided, or that ran out of time. */
export function RealOutcome({ id }: { id: string }): ReactNode {
  const { data } = useApi('GET /api/v1/actions/{id}', { params: { id } });
  if (!data) return null;
  const { status, decidedBy, note } = data;
  return (
    <>
      {ACTION_STATUSES[status].word}
      {decidedBy && status !== 'void' && ` by ${decidedBy.name}`}. {note && `${note} `}
      <Link href={`/actions/${id}`}>See the receipt</Link>
    </>
  );
}
