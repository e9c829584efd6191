import type { ReactElement } from 'react';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Status } from '../../ui/status.js';
import { useFeatureLock } from '../plans/feature-lock.js';
import { RecentDeliveries } from './recent-deliveries.js';
import { RotateForm } from './secret.js';
import { type Webhook, WebhookForm } from './webhook-form.js';

function Standing({ paused, failing, failed, waiting }: Webhook): ReactElement {
  if (useFeatureLock('webhooks')) return <Status tone="neutral">Not in the plan</Status>;
  if (paused) return <Status tone="neutral">{`Paused, with ${counted(waiting, 'event')} waiting`}</Status>;
  if (failing) return <Status tone="bad">Failing</Status>;
  return failed > 0 ? <Status tone="warning">{`${failed} to look at`}</Status> : <Status tone="good">On</Status>;
}

export function WebhookCard({ webhook }: { webhook: Webhook }): ReactElement {
  const { timeZone } = useSession();
  const { id, name, url, events, paused, allowPrivate, overlapEndsAt } = webhook;
  const params = { id };
  const about = <span className="unseen">{name}</span>;
  return (
    <section className="card stack">
      <div className="row apart">
        <h3>{name}</h3>
        <Standing {...webhook} />
      </div>
      <dl className="facts">
        <dt>Host</dt>
        <dd>
          {new URL(url).host} {allowPrivate && <small>allowed as private</small>}
        </dd>
        <dt>Events</dt>
        <dd>{events.join(', ')}</dd>
        {overlapEndsAt && new Date(overlapEndsAt) > new Date() && (
          <>
            <dt>Old secret</dt>
            <dd>Signs too, until {formatInstant(overlapEndsAt, timeZone)}</dd>
          </>
        )}
      </dl>
      <div className="row">
        <ActionButton disabled={paused} action={() => api('POST /api/v1/webhooks/{id}/test', { params })}>
          Send a test {about}
        </ActionButton>
        <DialogButton label="Edit" about={name} title={`Edit ${name}`}>
          {(close) => <WebhookForm webhook={webhook} onDone={close} />}
        </DialogButton>
        <ActionButton action={() => api('PATCH /api/v1/webhooks/{id}', { params, body: { paused: !paused } })}>
          {paused ? 'Resume' : 'Pause'} {about}
        </ActionButton>
        <DialogButton label="Rotate secret" about={name} title={`A new secret for ${name}`}>
          {() => <RotateForm id={id} />}
        </DialogButton>
        <DialogButton label="Remove" about={name} look="quiet" title={`Remove ${name}?`}>
          {() => (
            <Form submit="Remove" danger action={() => api('DELETE /api/v1/webhooks/{id}', { params })}>
              <p>Cadre forgets its secret, and cancels the events that it has not been sent.</p>
            </Form>
          )}
        </DialogButton>
      </div>
      <RecentDeliveries webhook={webhook} />
    </section>
  );
}
