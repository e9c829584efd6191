import type { ReactElement } from 'react';
import { Field } from '../../ui/field.js';

export function NewPasswordField({ label = 'Password' }: { label?: string }): ReactElement {
  return (
    <Field
      label={label}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={12}
      hint="At least 12 characters."
      required
    />
  );
}
