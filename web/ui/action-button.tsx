import type { ComponentProps, ReactElement } from 'react';
import { useChange } from '../data/use-change.js';
import { Button } from './button.js';
import { Dialog } from './dialog.js';
import { Notice } from './notice.js';

interface Props<Result> extends ComponentProps<typeof Button> {
  action(): Promise<Result>;
  onDone?(result: Result): void;
}

/** Makes a change with one press, and says so if it was refused. */
export function ActionButton<Result>({ action, onDone, ...button }: Props<Result>): ReactElement {
  const change = useChange<void, Result>(action, onDone);
  return (
    <>
      <Button {...button} disabled={button.disabled || change.isPending} onClick={() => change.mutate()} />
      {change.error && (
        <Dialog title="That did not work" onClose={change.reset}>
          <Notice tone="bad">{change.error.message}</Notice>
        </Dialog>
      )}
    </>
  );
}
