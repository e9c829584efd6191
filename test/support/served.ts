import { afterAll, beforeAll } from 'vitest';
import type { Servers } from '../../cli/servers/open.js';
import { ensureOrganization } from '../../store/organizations.js';
import { createTeam } from '../../store/people/teams.js';
import { type Api, serveApi } from './api.js';
import { createDeployment, type Deployment } from './deployment.js';

/** A deployment and its API for all the tests of a file. Its fields are set once they begin. */
export function servedForFile() {
  let count = 0;
  const served = {
    ...({} as Servers & { deployment: Deployment; api: Api }),
    /** A new organization with one team, and a scope in it. */
    async organization(slug = `org-${++count}`) {
      const across = { db: served.db, keyring: served.keyring, actor: { type: 'system' } } as const;
      const organization = await ensureOrganization(across, slug);
      const scope = { ...across, organizationId: organization.id };
      return { ...organization, scope, team: await createTeam(scope, 'Design') };
    },
  };
  beforeAll(async () => {
    const deployment = await createDeployment();
    const servers = await deployment.open();
    Object.assign(served, servers, { deployment, api: await serveApi(servers) });
  });
  afterAll(async () => {
    await served.api.close();
    await served.deployment.close();
  });
  return served;
}

export type Served = ReturnType<typeof servedForFile>;

/** What follows the # in a one-time link. */
export const secretOf = (link: string | null) => new URL(link as string).hash.slice(1);
