import { z } from 'zod';

export const id = z.guid().toLowerCase();
export const idParams = z.object({ id });

/** A `Date` in a handler, and ISO 8601 text in the reply. */
export const instant = z.date();

/** One end of a range of days. */
export const day = z.iso.date().regex(/^[12]/, 'Give a year from 1000 to 2999').optional();

export const name = z.string().trim().min(1, 'Give a name').max(200);
export const email = z.string().trim().toLowerCase().max(254).check(z.email('Give an address such as ada@example.com'));
export const named = z.object({ id, name: z.string() });

/** For a multipart body. The OpenAPI generator cannot describe a bare `z.file()`. */
export const attachedFile = z.file('Attach a file').meta({ type: 'string', format: 'binary' });
