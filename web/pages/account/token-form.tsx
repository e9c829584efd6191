import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { CopyField } from '../../ui/copy-field.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';

export function TokenForm(): ReactElement {
  const [token, setToken] = useState<{ secret: string }>();
  if (token) {
    return (
      <div className="stack" role="status">
        <p>Copy it now. Cadre keeps only its hash, and cannot show it again.</p>
        <CopyField label="API token" value={token.secret} />
      </div>
    );
  }
  return (
    <Form
      submit="Create token"
      action={({ text }) => api('POST /api/v1/tokens', { body: { name: text('name') } })}
      onDone={setToken}
    >
      <Field label="What is it for?" name="name" autoComplete="off" maxLength={200} required />
    </Form>
  );
}
