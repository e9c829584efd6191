import type { ReactElement } from 'react';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';

interface Props {
  what: 'directive' | 'insight';
  about: string;
  retire(): Promise<unknown>;
}

const AFTERWARDS = {
  directive: 'If it is only no longer needed, end it instead.',
  insight: 'It is not written again for at least 30 days.',
};

export function RetireButton({ what, about, retire }: Props): ReactElement {
  return (
    <DialogButton look="quiet" label="Retire" about={about} title={`Retire this ${what}?`}>
      {(close) => (
        <Form submit="Retire it" danger action={retire} onDone={close}>
          <p>
            This says that it was wrong. Each run that used it is marked until somebody has reviewed it.{' '}
            {AFTERWARDS[what]}
          </p>
        </Form>
      )}
    </DialogButton>
  );
}
