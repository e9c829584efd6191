import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { NewPasswordField } from '../entrance/new-password-field.js';

export function PasswordForm(): ReactElement {
  return (
    <Form
      submit="Save password"
      done="Changed. Your other sessions have ended."
      action={({ text }) =>
        api('POST /api/v1/auth/password', { body: { currentPassword: text('current'), newPassword: text('password') } })
      }
    >
      <Field label="Present password" name="current" type="password" autoComplete="current-password" required />
      <NewPasswordField label="New password" />
    </Form>
  );
}
