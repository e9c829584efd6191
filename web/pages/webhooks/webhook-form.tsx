import { type ReactElement, useState } from 'react';
import { EVENT_TYPES, EVENTS, type EventType } from '../../../domain/webhooks/events.js';
import { api } from '../../data/api.js';
import type { ItemOf } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { NewSecret } from './secret.js';

export type Webhook = ItemOf<'GET /api/v1/webhooks'>;

export function WebhookForm({ webhook, onDone }: { webhook?: Webhook; onDone(): void }): ReactElement {
  const { platformAdmin } = useSession().user;
  const [secret, setSecret] = useState<string>();
  if (secret) return <NewSecret secret={secret} />;

  async function save({ text, all }: Entries): Promise<string | undefined> {
    const body = {
      name: text('name'),
      url: text('url'),
      events: all('events') as EventType[],
      dropsRepeats: Boolean(text('dropsRepeats')),
      ...(platformAdmin && { allowPrivate: Boolean(text('allowPrivate')) }),
    };
    if (webhook) return api('PATCH /api/v1/webhooks/{id}', { params: webhook, body });
    return (await api('POST /api/v1/webhooks', { body })).secret;
  }

  return (
    <Form submit={webhook ? 'Save' : 'Add endpoint'} action={save} onDone={webhook ? onDone : setSecret}>
      <Field label="Name" name="name" defaultValue={webhook?.name} autoComplete="off" maxLength={200} required />
      <Field label="Address" name="url" type="url" defaultValue={webhook?.url} placeholder="https://" required />
      <fieldset>
        <legend>Tell it when</legend>
        {EVENT_TYPES.map((type) => (
          <Choice
            key={type}
            name="events"
            value={type}
            label={EVENTS[type]}
            defaultChecked={webhook?.events.includes(type)}
          />
        ))}
      </fieldset>
      <fieldset>
        <legend>The receiver</legend>
        <Choice
          name="dropsRepeats"
          label="Ignores an event whose id it has seen"
          hint="A send that was cut off is then repeated. Otherwise it waits in the inbox, for a person to decide."
          defaultChecked={webhook?.dropsRepeats}
        />
        {platformAdmin && (
          <Choice
            name="allowPrivate"
            label="Is on a private network"
            hint="It may then use plain HTTP too. Only a platform admin can allow this."
            defaultChecked={webhook?.allowPrivate}
          />
        )}
      </fieldset>
    </Form>
  );
}
