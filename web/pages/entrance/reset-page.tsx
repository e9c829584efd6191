import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { leave } from '../../shell/leave.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Entrance } from './entrance.js';
import { NewPasswordField } from './new-password-field.js';
import { OneTimeLink } from './one-time-link.js';

async function reset(token: string, password: string): Promise<never> {
  await api('POST /api/v1/auth/reset', { body: { token, password } });
  return leave('/');
}

export function ResetPage(): ReactElement {
  return (
    <OneTimeLink kind="reset">
      {(token, { email }) => (
        <Entrance title="Choose a new password" lead="This signs you out everywhere else, and revokes your API tokens.">
          <Form submit="Set password" action={({ text }) => reset(token, text('password'))}>
            <Field label="Email" value={email ?? ''} autoComplete="username" readOnly />
            <NewPasswordField label="New password" />
          </Form>
        </Entrance>
      )}
    </OneTimeLink>
  );
}
