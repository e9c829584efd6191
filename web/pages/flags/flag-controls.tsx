import { Ellipsis } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { can, useSession } from '../../shell/session.js';
import { Button } from '../../ui/button.js';
import { FlagDialog } from './flag-dialog.js';
import { nameOf, type StandingFlag } from './standing-flags.js';

/** Follows a flag's sentence: whose it is, and the way to assign or snooze it. */
export function FlagControls({ flag }: { flag: StandingFlag | undefined }): ReactNode {
  const session = useSession();
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  if (!flag) return null;
  return (
    <>
      {flag.assignee && <small> · Assigned to {flag.assignee.name}</small>}
      {can(session, 'actions.approve', flag.teamId) && (
        <Button
          look="quiet"
          className="flag-menu"
          aria-label={`Assign or snooze ${nameOf(flag)}`}
          aria-haspopup="dialog"
          onClick={() => setOpen(true)}
        >
          <Ellipsis />
        </Button>
      )}
      {open && <FlagDialog flag={flag} onClose={close} onSaved={close} />}
    </>
  );
}
