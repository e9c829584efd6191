import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { can, useSession } from './session.js';

export function SourcesLink(): ReactNode {
  if (!can(useSession(), 'sources.manage')) return null;
  return (
    <Link className="button" href="/sources">
      Open Sources
    </Link>
  );
}
