import { Fault } from '../../domain/errors.js';
import { hashOf } from '../blobs.js';
import type { Scope } from '../scope.js';
import { saveSecret, takeSecret } from '../secrets.js';

const PREFIX = 'consent/';
const LIFETIME_MS = 15 * 60_000;

/** The service hands the `state` back. It finds what was begun only together with the session that began it. */
export interface ConsentKey {
  state: string;
  session: string;
}

function placeOf({ organizationId }: Scope, { state, session }: ConsentKey): { organizationId: string; name: string } {
  return { organizationId, name: `${PREFIX}${hashOf(JSON.stringify([state, session]))}` };
}

/** Keeps what a person entered, sealed, while they are at the service's consent page. */
export function beginConsent(scope: Scope, key: ConsentKey, entered: unknown): Promise<void> {
  return saveSecret(scope.db, scope.keyring, placeOf(scope, key), entered);
}

export async function dropExpiredConsents({ db, organizationId }: Scope): Promise<void> {
  const savedAt = { lt: new Date(Date.now() - LIFETIME_MS) };
  await db.credential.deleteMany({ where: { organizationId, name: { startsWith: PREFIX }, savedAt } });
}

/** Works once. */
export async function takeConsent(scope: Scope, key: ConsentKey): Promise<unknown> {
  await dropExpiredConsents(scope);
  const entered = await takeSecret(scope.db, scope.keyring, placeOf(scope, key));
  if (entered) return entered;
  throw new Fault(
    'invalid',
    'This sign-in was used already, took over 15 minutes, or began in another browser. Connect again.',
  );
}
