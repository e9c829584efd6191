import type { ReactNode } from 'react';
import { Button } from './button.js';
import { Notice } from './notice.js';

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** Shows what a query fetched, or why it could not. What was fetched once stays while a refresh fails. */
export function Loaded<Data>({ query, children }: Props<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) {
    return (
      <p className="loading" aria-busy="true">
        Loading…
      </p>
    );
  }
  return (
    <Notice
      tone="bad"
      title="This could not be loaded"
      actions={<Button onClick={() => query.refetch()}>Try again</Button>}
    >
      {query.error.message}
    </Notice>
  );
}
