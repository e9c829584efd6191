import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { CopyField } from '../../ui/copy-field.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { HOSTS, type Repository } from './repository-form.js';

function SecretForm({ repository }: { repository: Repository }): ReactElement {
  const [secret, setSecret] = useState<string>();
  async function make(): Promise<string> {
    // Read afresh, since saving the secret saves the address too.
    const { host, url, branch, folder } = await api('GET /api/v1/skill-repository');
    const bytes = crypto.getRandomValues(new Uint8Array(24));
    const webhookSecret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    if (host === 'embedded' || !url) throw new Error('The repository is now the embedded one, which needs no webhook.');
    await api('PUT /api/v1/skill-repository', { body: { host, url, branch, folder, webhookSecret } });
    return webhookSecret;
  }
  if (secret)
    return (
      <div className="stack">
        <p>
          Paste it into the webhook at {HOSTS[repository.host]}
          {repository.host === 'azure' && ', as the password for basic authentication'}. It is not shown again.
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

export function Webhook({ repository, address }: { repository: Repository; address: string }): ReactElement {
  const { timeZone } = useSession();
  const { host, hasWebhookSecret, heardAt } = repository;
  const waiting = hasWebhookSecret ? 'None has arrived yet' : 'It has no secret yet';
  return (
    <Section
      title="Webhook"
      lead={`Have ${HOSTS[host]} send pushes to this address, as JSON. Without that, a push is found within minutes.`}
    >
      <CopyField label="Webhook address" value={address} />
      <div className="row apart">
        <Status tone={heardAt ? 'good' : 'neutral'}>
          {heardAt ? `Last arrived on ${formatInstant(heardAt, timeZone)}` : waiting}
        </Status>
        <DialogButton label={hasWebhookSecret ? 'Replace the secret' : 'Make a secret'} title="Webhook secret">
          {() => <SecretForm repository={repository} />}
        </DialogButton>
      </div>
    </Section>
  );
}
