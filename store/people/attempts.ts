import type { Keyring } from '../../domain/keyring.js';
import type { Database, Transaction } from '../database.js';

const WINDOW_MINUTES = 15;

type Counted = `${'account' | 'address' | 'token'}:${string}`;

function keyOf(keyring: Keyring, counted: Counted): string {
  return keyring.mac('sign-in-attempts', counted).mac;
}

/** Counts an attempt before it is judged, so that many at once cannot pass a limit together. */
export async function countAttempt(
  db: Database,
  keyring: Keyring,
  counted: Counted,
): Promise<{ attempts: number; secondsLeft: number }> {
  await db.$executeRaw`DELETE FROM "AttemptCounter" WHERE "endsAt" <= now()`;
  const [counter] = await db.$queryRaw<[{ attempts: number; secondsLeft: number }]>`
    INSERT INTO "AttemptCounter" VALUES (${keyOf(keyring, counted)}, 1, now() + make_interval(mins => ${WINDOW_MINUTES}))
    ON CONFLICT (key) DO UPDATE SET attempts = "AttemptCounter".attempts + 1
    RETURNING attempts, ceil(extract(epoch FROM "endsAt" - now()))::int AS "secondsLeft"`;
  return counter;
}

export async function uncountAttempt(db: Database, keyring: Keyring, counted: Counted): Promise<void> {
  await db.attemptCounter.updateMany({ where: { key: keyOf(keyring, counted) }, data: { attempts: { decrement: 1 } } });
}

export async function forgetAttempts(db: Database | Transaction, keyring: Keyring, counted: Counted): Promise<void> {
  await db.attemptCounter.deleteMany({ where: { key: keyOf(keyring, counted) } });
}
