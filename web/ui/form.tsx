import type { ReactElement, ReactNode } from 'react';
import { useChange } from '../data/use-change.js';
import { Button } from './button.js';
import { Notice } from './notice.js';
import { Status } from './status.js';

export interface Entries {
  /** Empty for a field that is blank, unchecked or absent. */
  text(name: string): string;
  all(name: string): string[];
}

interface Props<Result> {
  submit: string;
  danger?: boolean;
  action(entries: Entries): Promise<Result>;
  /** Called once the page's data is fresh again. */
  onDone?(result: Result): void;
  /** What to say on success, where the form stays. */
  done?: string;
  /** Buttons beside the submitting one. */
  others?: ReactNode;
  children?: ReactNode;
}

/** A refusal is shown above the button, and what was typed stays. */
export function Form<Result>({ submit, danger, action, onDone, done, others, children }: Props<Result>): ReactElement {
  const change = useChange(action, onDone);
  return (
    <form
      className="form"
      onChange={() => change.isSuccess && change.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        change.mutate({ text: (name) => String(data.get(name) ?? ''), all: (name) => data.getAll(name).map(String) });
      }}
    >
      {children}
      {change.error && <Notice tone="bad">{change.error.message}</Notice>}
      <div className="row">
        <Button type="submit" look={danger ? 'danger' : 'primary'} disabled={change.isPending}>
          {submit}
        </Button>
        {others}
        {done && <span role="status">{change.isSuccess && <Status tone="good">{done}</Status>}</span>}
      </div>
    </form>
  );
}
