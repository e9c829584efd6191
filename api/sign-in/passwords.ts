import { verifyPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { passwordHashOf } from '../../store/people/passwords.js';
import type { Exchange } from '../frame/route.js';
import { limitAttempts } from './attempts.js';
import { PASSWORD_LENGTH } from './auth.js';

const { min, max } = PASSWORD_LENGTH;

export const password = z.string().max(max, `Use at most ${max} characters`);
export const newPassword = password.min(min, `Use at least ${min} characters`);

/** For a person who is known already and must show that it is them. Returns the hash that matched. */
export function confirmPassword(exchange: Exchange, userId: string, email: string, given: string): Promise<string> {
  return limitAttempts(exchange, email, async () => {
    const hash = await passwordHashOf(exchange.services.db, userId);
    if (hash && (await verifyPassword({ hash, password: given }))) return hash;
    throw new Fault('invalid', `That is not the present password of ${email}.`);
  });
}
