import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { POLL_MS, useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { Status } from '../../ui/status.js';
import { deliveryWords } from '../actions/action-words.js';
import type { Webhook } from './webhook-form.js';

export function RecentDeliveries({ webhook: { id: webhookId, name, paused } }: { webhook: Webhook }): ReactElement {
  const { timeZone } = useSession();
  const request = { params: { id: webhookId }, query: { limit: 5 } };
  const deliveries = useList('GET /api/v1/webhooks/{id}/deliveries', request, (items) =>
    items.some(({ status, attempts }) => status === 'sending' || (status === 'pending' && attempts === 0 && !paused))
      ? POLL_MS.live
      : POLL_MS.calm,
  );
  const resolve = (id: string, resolution: 'arrived' | 'send_again') => () =>
    api('POST /api/v1/deliveries/{id}/resolution', { params: { id }, body: { resolution } });
  return (
    <>
      <Loaded query={deliveries}>
        {(items) => (
          <ul className="list" aria-label={`Recent deliveries to ${name}`}>
            {items.length === 0 && <li className="soft">Nothing has been sent yet. Send a test to try it.</li>}
            {items.map((delivery) => {
              const { id, subject, status, reason, attempts, createdAt, event } = delivery;
              const { tone, word } = deliveryWords(delivery);
              return (
                <li key={id} className="item">
                  <div>
                    <p>{event.type === 'webhook.test' ? subject : <Link href={event.path}>{subject}</Link>}</p>
                    <small>
                      {[formatInstant(createdAt, timeZone), attempts > 1 && `${attempts} attempts`, reason]
                        .filter(Boolean)
                        .join(' · ')}
                    </small>
                  </div>
                  <div className="row">
                    {status === 'unknown' && <ActionButton action={resolve(id, 'arrived')}>It arrived</ActionButton>}
                    {(status === 'dead' || status === 'unknown') && (
                      <ActionButton action={resolve(id, 'send_again')}>Send again</ActionButton>
                    )}
                    <Status tone={tone}>{word}</Status>
                  </div>
                </li>
              );
            })}
          </ul>
        )}
      </Loaded>
      <ShowMore list={deliveries} />
    </>
  );
}
