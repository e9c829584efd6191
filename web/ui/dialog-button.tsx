import { type ComponentProps, type ReactElement, type ReactNode, useState } from 'react';
import { Button } from './button.js';
import { Dialog } from './dialog.js';

interface Props {
  label: ReactNode;
  /** The dialog's title. */
  title: string;
  look?: ComponentProps<typeof Button>['look'];
  shape?: ComponentProps<typeof Dialog>['shape'];
  /** Tells apart the like buttons of a list, for those who hear the page. */
  about?: string;
  children(close: () => void): ReactNode;
}

export function DialogButton({ label, title, look, shape, about, children }: Props): ReactElement {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button look={look} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
        {about && <span className="unseen"> {about}</span>}
      </Button>
      {open && (
        <Dialog title={title} shape={shape} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}
