import type { ReactNode } from 'react';
import { useApi } from '../../data/queries.js';

export function InboxCount(): ReactNode {
  const total = useApi('GET /api/v1/inbox', { query: { limit: 1 } }).data?.total;
  if (!total) return null;
  return (
    <b className="count">
      {total}
      <span className="unseen"> waiting</span>
    </b>
  );
}
