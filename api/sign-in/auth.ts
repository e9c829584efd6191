import type { BetterAuthOptions, betterAuth } from 'better-auth/minimal';
import type { Database, Transaction } from '../../store/database.js';
import { deploymentId } from '../../store/deployment.js';
import type { Services } from '../services.js';

export const PASSWORD_LENGTH = { min: 12, max: 128 };

const DAY_SECONDS = 86_400;

type AuthApi = ReturnType<typeof betterAuth>['api'];

/** better-auth's own routes are not served. Cadre's call it, so that each is declared, limited and audited. */
export interface Auth {
  cookieName: string;
  api(): Promise<AuthApi>;
  /** The same inside a transaction, so that a session and its audit entry commit together. */
  within(tx: Transaction): Promise<AuthApi>;
}

export async function createAuth({ db, keyring, settings, log }: Services): Promise<Auth> {
  const secure = settings.url?.startsWith('https:') ?? false;
  // Cookies ignore ports, so two homes on one machine would overwrite each other's.
  const name = `cadre-${(await deploymentId(db)).slice(0, 8)}`;
  const cookieName = secure ? `__Host-${name}` : name;
  // The oldest key, so that a rotation signs nobody out.
  const { version, mac: secret } = keyring.mac('session-cookie', '', keyring.versions[0]);

  async function on(client: Database | Transaction): Promise<AuthApi> {
    // Loading these takes a fifth of the start-up, so it waits for the first session.
    const [{ prismaAdapter }, { betterAuth }] = await Promise.all([
      import('better-auth/adapters/prisma'),
      import('better-auth/minimal'),
    ]);
    const options: BetterAuthOptions = {
      database: prismaAdapter(client, { provider: 'postgresql' }),
      baseURL: settings.url ?? 'http://127.0.0.1',
      secrets: [{ version, value: secret }],
      telemetry: { enabled: false },
      // Its warnings are about wrong passwords and addresses, which Cadre answers itself.
      logger: {
        level: 'error',
        // Its messages may quote an address or a row, so they are sealed as an error's are.
        log: (_level, message, cause) => log.error({ err: cause ?? message }, 'The sign-in library failed'),
      },
      emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_LENGTH.max },
      session: { expiresIn: 14 * DAY_SECONDS, updateAge: DAY_SECONDS },
      advanced: {
        // `__Host-` is stricter than the `__Secure-` that this option would add to the name.
        useSecureCookies: false,
        cookiePrefix: name,
        cookies: { session_token: { name: cookieName } },
        defaultCookieAttributes: { httpOnly: true, sameSite: 'lax', secure },
        database: { generateId: false, validateSchema: false },
        ipAddress: { disableIpTracking: true },
      },
    };
    return betterAuth(options).api;
  }

  let api: Promise<AuthApi> | undefined;
  return { cookieName, api: () => (api ??= on(db)), within: on };
}
