import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { leave } from '../../shell/leave.js';
import { CopyField } from '../../ui/copy-field.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { type Connection, SourceFields, type SourceType, valuesOf } from './source-fields.js';

interface Props {
  source: SourceType;
  /** The connection to replace. */
  connection?: Connection;
  /** The names in use. */
  taken?: string[];
  onDone(): void;
}

export function ConnectForm({ source, connection, taken = [], onDone }: Props): ReactElement {
  const { type, label, config, secret, redirectUri } = source;

  async function connect(entries: Entries): Promise<void> {
    const name = connection?.name ?? (entries.text('name') || type);
    if (taken.includes(name)) throw new Error('Another connection has that name.');
    const { consentUrl } = await api('PUT /api/v1/sources/connections/{name}', {
      params: { name },
      body: { type, config: valuesOf('config', config, entries), secret: valuesOf('secret', secret, entries) },
    });
    if (consentUrl) await leave(consentUrl);
  }

  return (
    <Form submit={redirectUri ? `Continue to ${label}` : 'Test and save'} action={connect} onDone={onDone}>
      {taken.includes(type) && (
        <Field
          label="Name"
          name="name"
          pattern="[a-z][a-z0-9_]*"
          hint="Lower-case letters, digits and underscores."
          required
        />
      )}
      <SourceFields groups={{ config, secret }} values={connection?.config} />
      {redirectUri && (
        <div className="field">
          <span>Add this redirect address to your app first</span>
          <CopyField label="Redirect address" value={redirectUri} />
        </div>
      )}
      <small>Credentials are stored encrypted, and never shown again.</small>
    </Form>
  );
}
