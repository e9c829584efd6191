import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';

const SECRET = { type: 'password', autoComplete: 'new-password' };
const KEPT = 'It is stored encrypted, and never shown again.';

export function SlackForm({ onDone }: { onDone(): void }): ReactElement {
  const save = ({ text }: Entries): Promise<unknown> =>
    api('PUT /api/v1/channels/slack', {
      body: {
        token: text('token'),
        appToken: text('appToken') || undefined,
        signingSecret: text('signingSecret') || undefined,
        apiUrl: text('apiUrl') || undefined,
      },
    });
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      <Field {...SECRET} label="Bot token" name="token" hint={`It begins with xoxb-. ${KEPT}`} required />
      <Field
        {...SECRET}
        label="App-level token"
        name="appToken"
        hint="For questions and buttons in Socket Mode, which needs no public address. It begins with xapp-."
      />
      <Field
        {...SECRET}
        label="Signing secret"
        name="signingSecret"
        hint="For questions and buttons over HTTP instead."
      />
      <Field label="API address" name="apiUrl" type="url" hint="Leave it empty for Slack's own." />
    </Form>
  );
}

/** Encodes the login, so that a password may hold any character. */
function smtpUrlOf({ text }: Entries): string {
  const [user, password] = [text('user').trim(), text('password')].map(encodeURIComponent);
  if (Boolean(user) !== Boolean(password)) throw new Error('Give both a user name and a password, or neither.');
  return `smtp://${user ? `${user}:${password}@` : ''}${text('host').trim()}:${text('port')}`;
}

export function EmailForm({ onDone }: { onDone(): void }): ReactElement {
  const save = async (entries: Entries): Promise<unknown> =>
    api('PUT /api/v1/channels/email', { body: { url: smtpUrlOf(entries), from: entries.text('from') } });
  return (
    <Form submit="Save" action={save} onDone={onDone}>
      <div className="fields">
        <Field label="SMTP server" name="host" placeholder="smtp.example.com" autoCapitalize="none" required />
        <Field label="Port" name="port" type="number" min={1} max={65535} defaultValue={587} required />
      </div>
      <Field label="User name" name="user" autoComplete="off" autoCapitalize="none" />
      <Field {...SECRET} label="Password" name="password" hint={KEPT} />
      <Field label="Send from" name="from" type="email" hint="Clients reply to this address." required />
    </Form>
  );
}
