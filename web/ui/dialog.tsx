import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useId, useLayoutEffect, useRef } from 'react';
import { Button } from './button.js';

interface Props {
  title: string;
  shape?: 'modal' | 'wide-modal' | 'drawer';
  /** Stands before the title. */
  back?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

/** Open while it is rendered. The browser keeps the focus inside, and gives it back to the opener. */
export function Dialog({ title, shape = 'modal', back, onClose, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const id = useId();

  // A layout effect closes it while it is still in the document, which is what returns the focus.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new title means new content, to be read from the top.
  useEffect(() => {
    const field = dialog.current?.querySelector<HTMLElement>('input, select, textarea');
    (field ?? heading.current)?.focus();
    dialog.current?.scrollTo(0, 0);
  }, [title]);

  return (
    <dialog
      ref={dialog}
      className={shape}
      aria-labelledby={id}
      // A stray click may close what is only read, and never a form.
      closedby={shape === 'drawer' ? 'any' : 'closerequest'}
      onCancel={(event) => event.target === event.currentTarget && onClose()}
    >
      <div className="dialog-head">
        {back}
        <h2 id={id} ref={heading} tabIndex={-1}>
          {title}
        </h2>
        <Button look="quiet" aria-label="Close" onClick={onClose}>
          <X />
        </Button>
      </div>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}
