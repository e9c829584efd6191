import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { Section } from '../../ui/section.js';
import { WebhookSetup } from '../repositories/webhook-setup.js';
import { HOSTS, type Repository } from './repository-form.js';

async function saveSecret(webhookSecret: string): Promise<void> {
  // Read afresh, since saving the secret saves the address too.
  const { host, url, branch, folder } = await api('GET /api/v1/skill-repository');
  if (host === 'embedded' || !url) throw new Error('The repository is now the embedded one, which needs no webhook.');
  await api('PUT /api/v1/skill-repository', { body: { host, url, branch, folder, webhookSecret } });
}

export function Webhook({ repository, address }: { repository: Repository; address: string }): ReactElement {
  const host = HOSTS[repository.host];
  return (
    <Section
      title="Webhook"
      lead={`Have ${host} send pushes to this address, as JSON. Without that, a push is found within minutes.`}
    >
      <WebhookSetup host={host} hook={{ ...repository, webhookUrl: address }} save={saveSecret} />
    </Section>
  );
}
