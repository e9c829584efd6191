import type { ReactElement } from 'react';
import { api, enterOrganization } from '../data/api.js';
import { ActionButton } from '../ui/action-button.js';
import { useSession } from './session.js';

/** Leads out of the demo. Only a platform admin can make the organization to go to. */
export function OwnDataButton({ look }: { look?: 'primary' }): ReactElement {
  const { user, organizations } = useSession();
  const own = organizations.find(({ demo }) => !demo);
  if (!user.platformAdmin && !own) return <span className="soft">An admin can set up your own data.</span>;

  async function enter(): Promise<never> {
    if (own && !user.platformAdmin) return enterOrganization(own.slug);
    return enterOrganization((await api('POST /api/v1/organizations/default')).slug, '/sources');
  }

  return (
    <ActionButton look={look} action={enter}>
      Use my own data
    </ActionButton>
  );
}
