import type { HttpBindings } from '@hono/node-server';
import { HTTPException } from 'hono/http-exception';
import { countAttempt, forgetAttempts, uncountAttempt } from '../../store/people/attempts.js';
import type { Exchange } from '../frame/route.js';

const WRONG_PER_ADDRESS = 100;
const WRONG_PER_ACCOUNT = 10;

/** A proxy adds the last forwarded address. The rest, and all of them with no proxy, are what the caller chose to write. */
function clientAddress({ c, services }: Pick<Exchange, 'c' | 'services'>): string | undefined {
  const forwarded = services.settings.trustProxy && c.req.header('X-Forwarded-For')?.split(',').at(-1)?.trim();
  return forwarded || (c.env as HttpBindings | undefined)?.incoming.socket.remoteAddress;
}

/** Runs `check`, which throws for a wrong password, unless there have been too many of those lately. */
export async function limitAttempts<T>({ c, services }: Exchange, email: string, check: () => Promise<T>): Promise<T> {
  const { db, keyring } = services;
  const address = `address:${clientAddress({ c, services })}` as const;
  const account = `account:${email}` as const;

  const fromAddress = await countAttempt(db, keyring, address);
  if (fromAddress.attempts > WRONG_PER_ADDRESS) refuse(fromAddress.secondsLeft);
  const onAccount = await countAttempt(db, keyring, account);
  if (onAccount.attempts > WRONG_PER_ACCOUNT) {
    // One person who keeps trying must not lock out the office that shares their address.
    await uncountAttempt(db, keyring, address);
    refuse(onAccount.secondsLeft);
  }

  const result = await check();
  await Promise.all([uncountAttempt(db, keyring, address), forgetAttempts(db, keyring, account)]);
  return result;

  function refuse(seconds: number): never {
    const minutes = Math.ceil(seconds / 60);
    c.header('Retry-After', `${seconds}`);
    const message = `Too many wrong passwords. Try again in ${minutes > 1 ? `${minutes} minutes` : 'a minute'}.`;
    throw new HTTPException(429, { message });
  }
}
