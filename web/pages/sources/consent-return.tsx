import { type ReactElement, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { api } from '../../data/api.js';
import { useChange } from '../../data/use-change.js';
import { Notice } from '../../ui/notice.js';

const CONNECTIONS = '/sources/connections';

/** Where a service's consent page sends the browser back to. */
export function ConsentReturn(): ReactElement {
  const [, navigate] = useLocation();
  const { mutate, error } = useChange(
    (body: Record<string, string>) => api('POST /api/v1/sources/consents', { body }),
    () => navigate(CONNECTIONS, { replace: true }),
  );
  const sent = useRef(false);
  useEffect(() => {
    // The code works once.
    if (!sent.current) mutate(Object.fromEntries(new URLSearchParams(location.search)));
    sent.current = true;
  }, [mutate]);

  if (!error)
    return (
      <p className="loading" aria-busy="true">
        Connecting…
      </p>
    );
  const back = (
    <Link className="button" href={CONNECTIONS}>
      Back to Connections
    </Link>
  );
  return (
    <Notice tone="bad" title="It was not connected" actions={back}>
      {error.message}
    </Notice>
  );
}
