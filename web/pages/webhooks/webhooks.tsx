import type { ReactElement } from 'react';
import { POLL_MS, useList } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { FeatureNotice, useFeatureLock } from '../plans/feature-lock.js';
import { WebhookCard } from './webhook-card.js';
import { WebhookForm } from './webhook-form.js';

export function Webhooks(): ReactElement {
  const webhooks = useList('GET /api/v1/webhooks', {}, (items) =>
    items.some(({ waiting, paused, failing }) => waiting > 0 && !paused && !failing) ? POLL_MS.live : POLL_MS.calm,
  );
  const add = !useFeatureLock('webhooks') && (
    <DialogButton look="primary" label="Add an endpoint" title="Add an endpoint">
      {(close) => <WebhookForm onDone={close} />}
    </DialogButton>
  );
  return (
    <Section
      title="Webhooks"
      lead="Cadre posts a signed event to your own systems when something happens. An event may name a client or a task, and never holds a draft."
      actions={add}
    >
      <FeatureNotice feature="webhooks" />
      <Loaded query={webhooks}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="No endpoints yet">
              Add one to start an automation when a task is done, or to page somebody when a flag is raised.
            </Empty>
          ) : (
            <div className="stack">
              {items.map((webhook) => (
                <WebhookCard key={webhook.id} webhook={webhook} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
