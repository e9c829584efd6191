import { DEMO_ORGANIZATION_NAME } from '../integrations/sources/demo/cast.js';
import { DEMO_SLUG, ensureOrganization, type Organization } from '../store/organizations.js';
import type { Scope } from '../store/scope.js';
import type { Store } from './servers/open.js';

/** The organization that CADRE_ORG names, which is created on first use, and the command's scope in it. */
export async function enterOrganization(
  { db, keyring, settings }: Store,
  slug = settings.organization,
): Promise<{ organization: Organization; scope: Scope }> {
  const actor = { type: 'command' } as const;
  const organization = await ensureOrganization(
    { db, keyring, actor },
    slug,
    slug === DEMO_SLUG ? DEMO_ORGANIZATION_NAME : undefined,
  );
  return { organization, scope: { db, keyring, actor, organizationId: organization.id } };
}
