import { PAUSE } from '../../domain/sources.js';
import type { Reader } from '../scope.js';
import { connectionChanged } from './secrets.js';

/** One statement on the database's clock, so that any number of workers stay within one limit together. */
export async function bookPace(
  { db, organizationId }: Reader,
  linkId: string,
  name: string,
  costMs: number,
  creditMs: number,
): Promise<number> {
  const [booked] = await db.$queryRaw<{ endsInMs: number }[]>`
    INSERT INTO "SourcePace" AS pace ("organizationId", "linkId", name, "bookedUntil")
    SELECT "organizationId", id, ${name}, clock_timestamp() + ${costMs - creditMs}::float8 * interval '1 ms'
    FROM "SourceLink" WHERE id = ${linkId}::uuid AND "organizationId" = ${organizationId}::uuid FOR KEY SHARE
    ON CONFLICT ("linkId", name) DO UPDATE SET
      "bookedUntil" = greatest(pace."bookedUntil" + ${costMs}::float8 * interval '1 ms', excluded."bookedUntil")
    RETURNING (extract(epoch FROM "bookedUntil" - clock_timestamp()) * 1000)::float8 AS "endsInMs"`;
  if (!booked) throw connectionChanged();
  return Math.max(0, booked.endsInMs - costMs);
}

/** Two pauses at once do not add up: the later end holds. */
export async function pauseSource(reader: Reader, linkId: string, ms: number): Promise<void> {
  await bookPace(reader, linkId, PAUSE, 0, -ms);
}
