import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { formatDay, formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Status } from '../../ui/status.js';
import type { Profile } from '../employee/profile.js';
import { DirectiveForm } from './directive-form.js';
import { mayDirect } from './may-direct.js';
import { type Directive, effectOf, STATES } from './memory-words.js';
import { RetireButton } from './retire-button.js';
import { RunsToReview } from './runs-to-review.js';

export function DirectiveItem({ profile, directive }: { profile: Profile; directive: Directive }): ReactElement {
  const session = useSession();
  const { id, version, kind, status, text, lastDay, author, writtenAt, problem } = directive;
  const effect = effectOf(directive, profile.scorecard);
  const state = STATES[status];
  const directs = mayDirect(session, profile.id, kind);
  const withdraw = (to: 'ended' | 'retired'): Promise<unknown> =>
    api('PATCH /api/v1/directives/{id}', { params: { id }, body: { status: to, version } });
  const lasts = lastDay ? `Through ${formatDay(lastDay)}` : status === 'active' && 'Does not expire';

  return (
    <li className="item">
      <div>
        <h3>{effect}</h3>
        <p>{text}</p>
        {problem && status === 'active' && (
          <p>
            <Status tone="warning">Not applied</Status> It no longer fits the scorecard or the rules. {problem}
          </p>
        )}
        <small>
          {state && <Status tone={state.tone}>{state.word}</Status>}{' '}
          {[lasts, author, formatInstant(writtenAt, session.timeZone)].filter(Boolean).join(' · ')}
        </small>
      </div>
      <div className="row">
        {directs && (status === 'active' || status === 'expired') && (
          <DialogButton
            label={status === 'active' ? 'Edit' : 'Renew'}
            about={effect}
            title="Edit the directive"
            shape="wide-modal"
          >
            {(close) => <DirectiveForm profile={profile} edits={directive} onDone={close} />}
          </DialogButton>
        )}
        {directs && status === 'active' && (
          <ActionButton look="quiet" action={() => withdraw('ended')}>
            End now<span className="unseen"> {effect}</span>
          </ActionButton>
        )}
        {directs && status !== 'retired' && (
          <RetireButton what="directive" about={effect} retire={() => withdraw('retired')} />
        )}
        <RunsToReview of={directive} />
      </div>
    </li>
  );
}
