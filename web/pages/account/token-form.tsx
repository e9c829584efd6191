import { type ReactElement, useState } from 'react';
import { api } from '../../data/api.js';
import { CopyField } from '../../ui/copy-field.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';

/** With the MCP server's address, it makes a token that opens nothing else. */
export function TokenForm({ assistantUrl }: { assistantUrl?: string }): ReactElement {
  const [token, setToken] = useState<{ secret: string }>();
  if (token) {
    return (
      <div className="stack" role="status">
        <p>Copy it now. Cadre keeps only its hash, and cannot show it again.</p>
        <CopyField label="API token" value={token.secret} />
        {assistantUrl && (
          <>
            <p>
              In your assistant, add an MCP server of the HTTP kind at this address, with the header{' '}
              <code>Authorization: Bearer</code> and the token. The token opens nothing else.
            </p>
            <CopyField label="Address" value={assistantUrl} />
          </>
        )}
      </div>
    );
  }
  return (
    <Form
      submit="Create token"
      action={({ text }) =>
        api('POST /api/v1/tokens', { body: { name: text('name'), forAssistant: Boolean(assistantUrl) } })
      }
      onDone={setToken}
    >
      <Field
        label={assistantUrl ? 'Which assistant is it?' : 'What is it for?'}
        name="name"
        autoComplete="off"
        maxLength={200}
        required
      />
    </Form>
  );
}
