import type { ReactNode } from 'react';
import { useSession } from './session.js';
import { useSearch } from './use-search.js';

/** Without it, another organization's inbox would pass for the one that a message linked to. */
export function ForeignLinkBanner(): ReactNode {
  const { organization } = useSession();
  const linked = useSearch().get('organization');
  if (!linked || !organization || linked === organization.slug) return null;
  return (
    <p className="banner" role="alert">
      That link is for an organization that you are not in. You are looking at {organization.name}.
    </p>
  );
}
