import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { leave } from '../../shell/leave.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Entrance } from './entrance.js';
import { NewPasswordField } from './new-password-field.js';
import { OneTimeLink } from './one-time-link.js';

async function setUp(token: string, { text }: Entries): Promise<never> {
  const body = { token, name: text('name'), email: text('email'), password: text('password') };
  await api('POST /api/v1/auth/setup', { body });
  return leave('/');
}

export function SetupPage(): ReactElement {
  return (
    <OneTimeLink kind="setup">
      {(token) => (
        <Entrance
          title="Welcome to Cadre"
          lead="Create the first account. It manages this installation, and can invite everybody else."
        >
          <Form submit="Create account" action={(entries) => setUp(token, entries)}>
            <Field label="Your name" name="name" autoComplete="name" required />
            <Field label="Email" name="email" type="email" autoComplete="username" required />
            <NewPasswordField />
          </Form>
        </Entrance>
      )}
    </OneTimeLink>
  );
}
