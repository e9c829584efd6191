import { OctagonPause } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { api } from '../data/api.js';
import { useApi } from '../data/queries.js';
import { formatInstant } from '../format/dates.js';
import { Button } from '../ui/button.js';
import { DialogButton } from '../ui/dialog-button.js';
import { Form } from '../ui/form.js';
import { can, useSession } from './session.js';

function useHaltedAt(): string | null | undefined {
  return useApi('GET /api/v1/kill-switch', {}).data?.haltedAt;
}

function confirmation(halted: boolean, close: () => void): ReactElement {
  return (
    <Form
      submit={halted ? 'Halt everything' : 'Resume everything'}
      danger={halted}
      action={() => api('PUT /api/v1/kill-switch', { body: { halted } })}
      onDone={close}
      others={<Button onClick={close}>Cancel</Button>}
    >
      <p>
        {halted
          ? 'No employee of this organization runs or sends anything until an owner resumes. Messages that are already approved wait too.'
          : 'Runs start again, and the messages that were waiting go out. Each is checked once more first.'}
      </p>
    </Form>
  );
}

export function KillSwitch(): ReactNode {
  if (useHaltedAt()) return null;
  const label = (
    <>
      <OctagonPause /> Kill switch
    </>
  );
  return (
    <div className="kill-switch">
      <DialogButton look="quiet" label={label} title="Halt all runs and deliveries?">
        {(close) => confirmation(true, close)}
      </DialogButton>
    </div>
  );
}

export function HaltedBanner(): ReactNode {
  const session = useSession();
  const haltedAt = useHaltedAt();
  if (!haltedAt) return null;
  return (
    <div className="banner halted">
      <span role="alert">
        <strong>The kill switch is on.</strong> Runs and deliveries have been halted since{' '}
        {formatInstant(haltedAt, session.timeZone)}.
      </span>
      {can(session, 'organization.manage') && (
        <DialogButton label="Resume" title="Resume runs and deliveries?">
          {(close) => confirmation(false, close)}
        </DialogButton>
      )}
    </div>
  );
}
