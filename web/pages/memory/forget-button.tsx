import type { ReactElement, ReactNode } from 'react';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';

interface Props {
  about?: string;
  look?: 'quiet';
  forget(): Promise<unknown>;
  /** What goes with it, and what stays. */
  children: ReactNode;
}

export function ForgetButton({ about, look, forget, children }: Props): ReactElement {
  return (
    <DialogButton look={look} label="Forget" about={about} title="Forget this?">
      {(close) => (
        <Form submit="Forget it" danger action={forget} onDone={close}>
          <p>{children}</p>
        </Form>
      )}
    </DialogButton>
  );
}
