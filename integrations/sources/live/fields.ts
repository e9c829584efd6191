import { z } from 'zod';
import { isLoopback } from '../../../domain/channel-setup.js';

/*
 * An adapter's config, secret and scope are each a `z.strictObject` of text, numbers, booleans, enums, and arrays of
 * text or of enums. A field is on the form if its `.meta()` has a `title`. `description` is its hint, `advanced: true`
 * folds it away, and `labels: { value: 'Words' }` names an enum's values.
 */

/** Where a credential is sent, so it takes https except on this machine. */
export const serviceUrl = z
  .string()
  .trim()
  .max(2000)
  .refine((text) => {
    const url = URL.parse(text);
    if (!url || url.username || url.password || url.search || url.hash) return false;
    return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname));
  }, 'must be an address that begins with https://, without a password or a query');

/** A token, key or id that goes into a header. */
export const tokenText = z
  .string()
  .trim()
  .regex(/^[!-~]{1,4096}$/, 'must be copied whole, without spaces');
