import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { mayDirect } from './may-direct.js';
import type { Directive, Insight } from './memory-words.js';

export function RunsToReview({ of: { id, employeeId, about, runsToReview } }: { of: Directive | Insight }): ReactNode {
  const governs = mayDirect(useSession(), employeeId);
  if (runsToReview === 0) return null;
  const review = (): Promise<unknown> =>
    api('POST /api/v1/employees/{id}/run-reviews', { params: { id: employeeId }, body: { retiredId: id } });
  return (
    <>
      <Link href="/runs">{counted(runsToReview, 'run')} to review</Link>
      {governs && (
        <ActionButton action={review}>
          Mark all as reviewed<span className="unseen"> for {about}</span>
        </ActionButton>
      )}
    </>
  );
}
