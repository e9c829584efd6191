import { hashPassword } from 'better-auth/crypto';
import { v7 } from 'uuid';
import { z } from 'zod';
import { MEMBER_ROLES } from '../../domain/access.js';
import { ensureOrganization, getOrganization, listOrganizations } from '../../store/organizations.js';
import { findAccount } from '../../store/people/accounts.js';
import { loadChart } from '../../store/people/chart.js';
import { acceptInvitation, type Invitation } from '../../store/people/invitations.js';
import { deadLink, readLink } from '../../store/people/links.js';
import { resetPassword } from '../../store/people/passwords.js';
import { claimDeployment } from '../../store/people/setup.js';
import { email, name } from '../frame/fields.js';
import { parseInput } from '../frame/input.js';
import { route } from '../frame/route.js';
import { confirmPassword, newPassword, password } from '../sign-in/passwords.js';
import { openSession } from '../sign-in/sessions.js';

const token = z.string().trim().max(200).describe('What follows the # in the link');

const inspectLink = route({
  endpoint: 'POST /api/v1/auth/link',
  summary: 'What a one-time link is for. This does not use it up',
  access: 'public',
  body: z.object({ kind: z.enum(['setup', 'invitation', 'reset']), token }),
  response: z.object({
    email: z.string().nullable(),
    hasAccount: z.boolean().describe('If so, an invitation takes the present password and no name'),
    invitation: z.object({ organization: z.string(), scope: z.string(), role: z.enum(MEMBER_ROLES) }).nullable(),
  }),
  async handle({ services: { db }, body }) {
    const { email, organizationId, scopeId, role } = await readLink(db, body.kind, body.token);
    const hasAccount = email !== null && (await findAccount(db, { email })) !== null;
    if (!organizationId || !scopeId || !role) return { email, hasAccount, invitation: null };
    const chart = await loadChart({ db, organizationId });
    const [organization, scope] = [chart.get(organizationId)?.name, chart.get(scopeId)?.name];
    if (!organization || !scope) throw deadLink(body.kind);
    return { email, hasAccount, invitation: { organization, scope, role } };
  },
});

const setUp = route({
  endpoint: 'POST /api/v1/auth/setup',
  summary: 'Become the first platform admin with the link that `cadre start` printed, and sign in',
  access: 'public',
  body: z.object({ token, name, email, password: newPassword }),
  async handle({ body, ...exchange }) {
    const { db, keyring, settings } = exchange.services;
    const link = await readLink(db, 'setup', body.token);
    // An API that was started alone has no demo, and the portal needs an organization to open.
    if ((await listOrganizations(db)).length === 0) {
      await ensureOrganization({ db, keyring, actor: { type: 'system' } }, settings.organization);
    }
    const id = (await findAccount(db, { email: body.email }))?.id ?? v7();
    const newcomer = { id, name: body.name, email: body.email, passwordHash: await hashPassword(body.password) };
    await claimDeployment({ db, keyring, actor: { type: 'user', userId: id } }, link, newcomer);
    await openSession(exchange, body.email, body.password);
  },
});

const accept = route({
  endpoint: 'POST /api/v1/auth/invitation',
  summary: 'Accept an invitation and sign in. A newcomer gives a name and a new password, anybody else their own',
  access: 'public',
  body: z.object({ token, name: name.optional(), password }),
  response: z.object({ organization: z.string().describe('Its slug') }),
  async handle({ body, ...exchange }) {
    const { db, keyring } = exchange.services;
    const invitation = (await readLink(db, 'invitation', body.token)) as Invitation;
    const { email, organizationId } = invitation;
    const account = await findAccount(db, { email });
    const id = account?.id ?? v7();
    const scope = { db, keyring, organizationId, actor: { type: 'user', userId: id } } as const;
    if (account) {
      await confirmPassword(exchange, id, email, body.password);
      await acceptInvitation(scope, invitation);
    } else {
      const chosen = parseInput(z.object({ name, password: newPassword }), body);
      const passwordHash = await hashPassword(chosen.password);
      await acceptInvitation(scope, invitation, { id, email, name: chosen.name, passwordHash });
    }
    await openSession(exchange, email, body.password);
    return { organization: (await getOrganization(scope)).slug };
  },
});

const reset = route({
  endpoint: 'POST /api/v1/auth/reset',
  summary: "Set a new password with a reset link, end the account's sessions and tokens, and sign in",
  access: 'public',
  body: z.object({ token, password: newPassword }),
  async handle({ body, ...exchange }) {
    const { db, keyring } = exchange.services;
    const link = await readLink(db, 'reset', body.token);
    const account = link.email && (await findAccount(db, { email: link.email }));
    if (!link.email || !account) throw deadLink('reset');
    const scope = { db, keyring, actor: { type: 'user', userId: account.id } } as const;
    await resetPassword(scope, link, link.email, await hashPassword(body.password));
    await openSession(exchange, link.email, body.password);
  },
});

export const linkRoutes = [inspectLink, setUp, accept, reset];
