import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { api, type ReplyOf, type RequestOf } from '../../data/api.js';
import { Entrance } from './entrance.js';

interface Props {
  kind: RequestOf<'POST /api/v1/auth/link'>['body']['kind'];
  children(token: string, link: ReplyOf<'POST /api/v1/auth/link'>): ReactNode;
}

/** Checks a link before asking for anything. Its token is in the fragment, which no server or proxy logs. */
export function OneTimeLink({ kind, children }: Props): ReactNode {
  const token = useLocationProperty(() => location.hash.slice(1));
  const { data, error } = useQuery({
    queryKey: ['link', kind, token],
    queryFn: () => api('POST /api/v1/auth/link', { body: { kind, token } }),
    staleTime: 'static',
  });

  if (data) return children(token, data);
  if (!error) return null;
  return (
    <Entrance title="This link does not work" lead={error.message}>
      <Link className="button" href="/">
        Go to sign-in
      </Link>
    </Entrance>
  );
}
