import type { ReactElement } from 'react';
import { plainClaim } from '../../../domain/memory/parts.js';
import { api } from '../../data/api.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import type { Profile } from '../employee/profile.js';
import { DirectiveForm } from './directive-form.js';
import { InsightText } from './insight-text.js';
import { mayDirect } from './may-direct.js';
import type { Insight } from './memory-words.js';
import { RetireButton } from './retire-button.js';
import { RunsToReview } from './runs-to-review.js';

export function decide({ id }: Insight, status: 'accepted' | 'dismissed' | 'retired'): Promise<unknown> {
  return api('PATCH /api/v1/insights/{id}', { params: { id }, body: { status } });
}

export function InsightItem({ profile, insight }: { profile: Profile; insight: Insight }): ReactElement {
  const { status, about } = insight;
  const governs = mayDirect(useSession(), profile.id);
  const [waits, stands] = [governs && status === 'pending', governs && (status === 'active' || status === 'accepted')];
  return (
    <li className="item">
      <InsightText insight={insight} />
      <div className="row">
        {waits && (
          <>
            <ActionButton look="primary" action={() => decide(insight, 'accepted')}>
              Accept<span className="unseen"> {about}</span>
            </ActionButton>
            <ActionButton action={() => decide(insight, 'dismissed')}>
              Dismiss<span className="unseen"> {about}</span>
            </ActionButton>
          </>
        )}
        {(waits || stands) && (
          <DialogButton look="quiet" label="Promote" about={about} title="Promote to a directive" shape="wide-modal">
            {(close) => (
              <DirectiveForm profile={profile} promotes={{ ...insight, text: plainClaim(insight) }} onDone={close} />
            )}
          </DialogButton>
        )}
        {stands && <RetireButton what="insight" about={about} retire={() => decide(insight, 'retired')} />}
        <RunsToReview of={insight} />
      </div>
    </li>
  );
}
