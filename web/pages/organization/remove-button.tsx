import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';

interface Props {
  label: string;
  name: string;
  action(): Promise<unknown>;
  /** What goes, and what stays. */
  children: string;
}

/** Asks first. What it removes takes it off the page, so it never has to close. */
export function RemoveButton({ label, name, action, children }: Props): ReactElement {
  return (
    <DialogButton label={label} about={name} look="quiet" title={`${label} ${name}?`}>
      {() => (
        <Form submit={label} danger action={action}>
          <p>{children}</p>
        </Form>
      )}
    </DialogButton>
  );
}
