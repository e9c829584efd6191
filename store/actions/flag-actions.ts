import type { Dial } from '../../domain/actions/gate.js';
import type { ActionStatus } from '../generated/client.js';
import type { Reader } from '../scope.js';

// The key of an action that tells of a flag begins with the id of its breach.

export function listFlagActions(
  { db, organizationId }: Reader,
  breachIds: string[],
): Promise<{ id: string; status: ActionStatus; breachId: string }[]> {
  if (breachIds.length === 0) return Promise.resolve([]);
  return db.$queryRaw`
    SELECT id, status::text, split_part(key, '/', 1) AS "breachId" FROM "Action"
    WHERE "organizationId" = ${organizationId}::uuid AND type = 'flag' AND split_part(key, '/', 1) = ANY(${breachIds}::text[])`;
}

/**
 * Those of the breaches that somebody has heard of. One that was only recorded counts while the employee is still in
 * shadow alone. One that reached some people before it was held again counts, and so does one that reached a webhook
 * alone, whose receiver would otherwise keep it open for ever.
 */
export async function toldOf({ db, organizationId }: Reader, breachIds: string[], dial: Dial): Promise<Set<string>> {
  if (breachIds.length === 0) return new Set();
  const told: ActionStatus[] = dial === 'shadow' ? ['granted', 'approved', 'recorded'] : ['granted', 'approved'];
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT split_part(key, '/', 1) AS id FROM "Action" action
    WHERE "organizationId" = ${organizationId}::uuid AND type = 'flag' AND split_part(key, '/', 1) = ANY(${breachIds}::text[])
      AND (status::text = ANY(${told}::text[])
        OR EXISTS (SELECT FROM "Delivery" WHERE "actionId" = action.id AND status = 'sent' AND channel <> 'dashboard'))
    UNION SELECT event #>> '{data,flagId}' FROM "Delivery"
    WHERE "organizationId" = ${organizationId}::uuid AND status IN ('sending', 'sent', 'unknown')
      AND event #>> '{data,flagId}' = ANY(${breachIds}::text[])`;
  return new Set(rows.map(({ id }) => id));
}
