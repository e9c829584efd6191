import { getCookie } from 'hono/cookie';
import type { RoleGrant } from '../../domain/access.js';
import { Fault } from '../../domain/errors.js';
import type { ApiToken, Organization } from '../../store/generated/client.js';
import { type Account, findAccount, grantsOf, organizationsOf } from '../../store/people/accounts.js';
import { type ChartNode, loadChart } from '../../store/people/chart.js';
import { redeemToken } from '../../store/people/tokens.js';
import { requireFeature } from '../../store/plans/entitlements.js';
import { passCookies } from '../sign-in/sessions.js';
import type { Exchange } from './route.js';

export const ORGANIZATION_HEADER = 'Cadre-Organization';

export interface Caller {
  user: Account;
  grants: RoleGrant[];
  /** Those that this session or token can open. */
  organizations: Organization[];
  via: 'session' | 'token';
  token?: Pick<ApiToken, 'id' | 'forAssistant'> | undefined;
}

/** The organization that a request is made in. */
export interface Visit {
  organization: Organization;
  chart: Map<string, ChartNode>;
}

async function credential({ c, auth, services }: Exchange): Promise<ApiToken | { userId: string } | null> {
  // Another scheme, such as a proxy's Basic, is not meant for Cadre.
  const bearer = /^Bearer\b\s*(.*)$/i.exec(c.req.header('Authorization') ?? '');
  if (bearer) return redeemToken(services.db, bearer[1] ?? '');
  if (!getCookie(c, auth.cookieName)) return null;
  const { headers, response } = await (await auth.api()).getSession({
    headers: c.req.raw.headers,
    returnHeaders: true,
  });
  passCookies(c, headers);
  return response && { userId: response.user.id };
}

export async function identify(exchange: Exchange): Promise<Caller> {
  const { db } = exchange.services;
  const found = await credential(exchange);
  const user = found && (await findAccount(db, { id: found.userId }));
  if (!user) throw new Fault('unauthenticated', 'Sign in, or send a valid API token as "Authorization: Bearer".');
  const token = 'organizationId' in found ? found : undefined;
  const bound = token?.organizationId;
  if (bound) await requireFeature({ db, organizationId: bound }, 'api');
  return {
    user,
    grants: grantsOf(user, bound),
    organizations: (await organizationsOf(db, user)).filter(({ id }) => !bound || id === bound),
    via: bound ? 'token' : 'session',
    token,
  };
}

/** The one that the request names, if the caller can open it, or the default where it names none. */
export function chosenOrganization(exchange: Exchange, caller: Caller): Organization | undefined {
  const named = exchange.c.req.header(ORGANIZATION_HEADER) || exchange.c.req.query('organization');
  if (!named) return defaultOrganization(exchange, caller);
  return caller.organizations.find(({ slug }) => slug === named || encodeURIComponent(slug) === named);
}

/** CADRE_ORG's, and otherwise real data before the demo. */
export function defaultOrganization({ services }: Exchange, { organizations }: Caller): Organization | undefined {
  const preferred = organizations.find(({ slug }) => slug === services.settings.organization);
  return preferred ?? organizations.find(({ demo }) => !demo) ?? organizations[0];
}

export async function visit({ services }: Exchange, organization: Organization): Promise<Visit> {
  return { organization, chart: await loadChart({ db: services.db, organizationId: organization.id }) };
}
