import type { Context } from 'hono';
import { Fault } from '../../domain/errors.js';
import { changeAcross } from '../../store/audit/change.js';
import { type Account, auditAccount, grantsOf, lockAccount } from '../../store/people/accounts.js';
import type { Exchange } from '../frame/route.js';

/** The same for an unknown email, so that it does not tell who has an account. */
function wrongPassword(): Fault {
  return new Fault(
    'unauthenticated',
    'That email and password do not match. An owner can give you a link to reset it.',
  );
}

export function passCookies(c: Context, headers: Headers): void {
  for (const cookie of headers.getSetCookie()) c.header('Set-Cookie', cookie, { append: true });
}

/** Checks the password and sets the cookie. */
export async function openSession({ c, auth, services }: Exchange, email: string, password: string): Promise<void> {
  const { db, keyring } = services;
  const { isAPIError } = await import('better-auth/api');
  const userId = (await db.user.findUnique({ where: { email } }))?.id ?? '';
  const headers = await changeAcross({ db, keyring, actor: { type: 'user', userId } }, async (tx, audit) => {
    const account = await lockAccount(tx, { email });
    const signedIn = await (await auth.within(tx))
      .signInEmail({ body: { email, password }, returnHeaders: true })
      .catch((error: unknown) => {
        throw isAPIError(error) && error.statusCode < 500 ? wrongPassword() : error;
      });
    if (account?.id !== userId) throw wrongPassword();
    if (grantsOf(account).length === 0) {
      throw new Fault('forbidden', 'You are not in any organization here. Ask an owner for an invitation.');
    }
    await tx.session.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
    await auditAccount(tx, audit, account, 'session.started');
    return signedIn.headers;
  });
  passCookies(c, headers);
}

export async function closeSession({ c, auth, services }: Exchange, account: Account): Promise<void> {
  const headers = await changeAcross(
    { ...services, actor: { type: 'user', userId: account.id } },
    async (tx, audit) => {
      await auditAccount(tx, audit, account, 'session.ended');
      return (await (await auth.within(tx)).signOut({ headers: c.req.raw.headers, returnHeaders: true })).headers;
    },
  );
  passCookies(c, headers);
}
