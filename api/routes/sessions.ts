import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { changePassword } from '../../store/people/passwords.js';
import { isClaimed } from '../../store/people/setup.js';
import type { Caller } from '../frame/caller.js';
import { email } from '../frame/fields.js';
import { route } from '../frame/route.js';
import { limitAttempts } from '../sign-in/attempts.js';
import { confirmPassword, newPassword, password } from '../sign-in/passwords.js';
import { closeSession, openSession } from '../sign-in/sessions.js';

/** A token is bound to one organization, and an account is not. */
function sessionEmail({ via, user }: Caller): string {
  if (via === 'session' && user.email) return user.email;
  throw new Fault('forbidden', 'An API token cannot do this. Sign in to the portal.');
}

const getStatus = route({
  endpoint: 'GET /api/v1/auth/status',
  summary: 'Whether anybody has set this deployment up',
  access: 'public',
  response: z.object({ claimed: z.boolean() }),
  handle: async ({ services }) => ({ claimed: await isClaimed(services.db) }),
});

const signIn = route({
  endpoint: 'POST /api/v1/auth/sign-in',
  summary: 'Start a session, which is kept in a cookie',
  access: 'public',
  body: z.object({ email, password }),
  handle: ({ body, ...exchange }) =>
    limitAttempts(exchange, body.email, () => openSession(exchange, body.email, body.password)),
});

const signOut = route({
  endpoint: 'POST /api/v1/auth/sign-out',
  summary: 'End this session',
  access: 'signed-in',
  async handle({ caller, ...exchange }) {
    sessionEmail(caller);
    await closeSession(exchange, caller.user);
  },
});

const setOwnPassword = route({
  endpoint: 'POST /api/v1/auth/password',
  summary: 'Change your password, and end your other sessions',
  access: 'signed-in',
  body: z.object({ currentPassword: password, newPassword }),
  async handle({ caller, body, ...exchange }) {
    const [userId, address] = [caller.user.id, sessionEmail(caller)];
    const checkedHash = await confirmPassword(exchange, userId, address, body.currentPassword);
    const scope = { ...exchange.services, actor: { type: 'user', userId } } as const;
    await changePassword(scope, address, checkedHash, await hashPassword(body.newPassword));
    await openSession(exchange, address, body.newPassword);
  },
});

export const sessionRoutes = [getStatus, signIn, signOut, setOwnPassword];
