import { type ReactElement, useState } from 'react';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { CopyField } from '../../ui/copy-field.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Status } from '../../ui/status.js';
import { HOSTS } from '../skills/repository-form.js';

interface Props {
  /** The name of what sends it. */
  host: string;
  hook: { webhookUrl: string; hasWebhookSecret: boolean; heardAt: string | null };
  save(secret: string): Promise<unknown>;
}

function SecretForm({ host, save }: Omit<Props, 'hook'>): ReactElement {
  const [secret, setSecret] = useState<string>();
  async function make(): Promise<string> {
    const bytes = crypto.getRandomValues(new Uint8Array(24));
    const made = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    await save(made);
    return made;
  }
  if (secret)
    return (
      <div className="stack">
        <p>
          Paste it into the webhook at {host}
          {host === HOSTS.azure && ', as the password for basic authentication'}. It is not shown again.
        </p>
        <CopyField label="Webhook secret" value={secret} />
      </div>
    );
  return (
    <Form submit="Make it" action={make} onDone={setSecret}>
      <p>Cadre accepts only a webhook that proves this secret. Any earlier one stops working.</p>
    </Form>
  );
}

export function WebhookSetup({ host, hook: { webhookUrl, hasWebhookSecret, heardAt }, save }: Props): ReactElement {
  const { timeZone } = useSession();
  const waiting = hasWebhookSecret ? 'None has arrived yet' : 'It has no secret yet';
  return (
    <>
      <CopyField label="Webhook address" value={webhookUrl} />
      <div className="row apart">
        <Status tone={heardAt ? 'good' : 'neutral'}>
          {heardAt ? `Last arrived on ${formatInstant(heardAt, timeZone)}` : waiting}
        </Status>
        <DialogButton label={hasWebhookSecret ? 'Replace the secret' : 'Make a secret'} title="Webhook secret">
          {() => <SecretForm host={host} save={save} />}
        </DialogButton>
      </div>
    </>
  );
}

/** `events` are those to choose at the host. */
export function WebhookButton({ about, events, ...setup }: Props & { about: string; events: string }): ReactElement {
  return (
    <DialogButton label="Webhook" about={`of ${about}`} look="quiet" title={`Webhook of ${about}`}>
      {() => (
        <div className="stack">
          <p>
            Have {setup.host} send {events} to this address. Without that, a change is found within minutes.
          </p>
          <WebhookSetup {...setup} />
        </div>
      )}
    </DialogButton>
  );
}
