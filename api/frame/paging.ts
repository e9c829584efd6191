import { z } from 'zod';
import { Fault } from '../../domain/errors.js';
import { parseInput } from './input.js';

export const pageQuery = z.object({
  cursor: z.string().max(2000).optional().describe('The `nextCursor` of the page before'),
  limit: z.coerce.number<number>().int().min(1).max(200).default(50),
});

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** Keyset paging. `load` returns up to `take` rows that come after the key `after`, in the order of their keys. */
export async function paginate<Key, Row>(
  { cursor, limit }: z.output<typeof pageQuery>,
  keySchema: z.ZodType<Key>,
  load: (after: Key | undefined, take: number) => Promise<Row[]>,
  keyOf: (row: Row) => NoInfer<Key>,
): Promise<Page<Row>> {
  return cutPage(await load(readCursor(cursor, keySchema), limit + 1), limit, keyOf);
}

/** A row beyond the limit shows that there is another page. */
export function cutPage<Row>(rows: Row[], limit: number, keyOf: (row: Row) => unknown): Page<Row> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const nextCursor = last ? Buffer.from(JSON.stringify(keyOf(last))).toString('base64url') : null;
  return { items: rows.slice(0, limit), nextCursor };
}

export function readCursor<Key>(cursor: string | undefined, keySchema: z.ZodType<Key>): Key | undefined {
  if (!cursor) return undefined;
  try {
    return parseInput(keySchema, JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new Fault('invalid', 'That cursor is not from this list. Start again without one.');
  }
}
