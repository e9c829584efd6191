import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { POLL_MS } from '../data/queries.js';
import { Entrance } from '../pages/entrance/entrance.js';
import { SignInPage } from '../pages/entrance/sign-in-page.js';
import { Button } from '../ui/button.js';
import { loadSession, SessionContext } from './session.js';
import { Shell } from './shell.js';

/** Asks for a password in place, so that a link to any page still leads there afterwards. */
export function SignedIn(): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['session'],
    queryFn: loadSession,
    refetchInterval: ({ state }) => state.data !== null && POLL_MS.calm,
  });

  if (data === null) return <SignInPage />;
  if (data) {
    return (
      <SessionContext value={data}>
        <Shell key={`${data.user.id} ${data.organization?.id}`} unreachable={error !== null} />
      </SessionContext>
    );
  }
  if (!error) return null;
  return (
    <Entrance title="Cadre is not answering" lead="Check that it is running, and that this device can reach it.">
      <Button onClick={() => refetch()}>Try again</Button>
    </Entrance>
  );
}
