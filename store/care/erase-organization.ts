import { requirePhrase } from '../../domain/care/erasure.js';
import { Fault } from '../../domain/errors.js';
import { actorId } from '../audit/append.js';
import { inChange } from '../audit/change.js';
import { ensureOrganization, getOrganization, listOrganizations, lockOrganization } from '../organizations.js';
import { isClaimed } from '../people/setup.js';
import type { Reader, Scope } from '../scope.js';
import { requireErasure, signErasure } from './erasures.js';
import { allowRemoval } from './rows.js';
import { OWN_TABLES, ownRows } from './tables.js';

const ROWS_AT_ONCE = 2000;

const NOT_HALTED =
  'Nothing was erased. First turn on the kill switch of this organization, in the portal or with cadre halt, and take an export if you want one.';

/** From this commit on nobody can open it, its secrets are gone and its short name is free. A workflow does the rest. */
export async function requestErasure(scope: Scope, typed: string | undefined): Promise<void> {
  await inChange(scope, async (change) => {
    const { db, organizationId } = change;
    await lockOrganization(db, organizationId);
    const { slug, haltedAt, erasing } = await getOrganization(change);
    if (erasing) return;
    requirePhrase(slug, typed);
    if (!haltedAt) throw new Fault('conflict', NOT_HALTED);

    const where = { organizationId };
    const employeeIds = (await db.employee.findMany({ where, select: { id: true } })).map(({ id }) => id);
    const request = { organizationId, actorId: actorId(scope.actor), requestedAt: new Date() };
    const erasure = { ...request, ...signErasure(scope.keyring, request), slug, employeeIds, finishedAt: null };
    await db.erasure.upsert({ where, create: erasure, update: erasure });
    await db.credential.deleteMany({ where });
    await db.apiToken.deleteMany({ where });
    await db.oneTimeLink.deleteMany({ where });
    const data = { erasing: true, slug: `erasing/${organizationId}` };
    await db.organization.update({ where: { id: organizationId }, data });
  });
  // A platform admin makes new organizations from inside one.
  if ((await listOrganizations(scope.db)).length === 0 && (await isClaimed(scope.db)))
    await ensureOrganization(scope, 'default');
}

/**
 * The accounts and audit keys of those whom no other organization knows. A platform admin is the deployment's. One that
 * is being erased too does not count, or each would leave to the other those whom both know.
 */
async function forgetPeople({ db, organizationId }: Reader): Promise<void> {
  await db.$executeRaw`
    WITH named AS (
      SELECT "organizationId", "userId"::text AS who FROM "Membership"
      UNION SELECT "organizationId", unnest(ARRAY["actorId", "personKeyId"]) FROM "AuditEvent"
    ), known AS (
      SELECT id = ${organizationId}::uuid AS here, who FROM named JOIN "Organization" ON id = "organizationId"
      WHERE id = ${organizationId}::uuid OR NOT erasing
    ), alone AS (
      SELECT who FROM known WHERE who IS NOT NULL GROUP BY who HAVING bool_and(here)
    ), keys AS (
      DELETE FROM "PersonKey" WHERE id::text IN (SELECT who FROM alone) RETURNING email
    ), accounts AS (
      DELETE FROM "User" account
      WHERE NOT "platformAdmin"
        AND ("operatorOf" = ${organizationId}::uuid OR id::text IN (SELECT who FROM alone) OR email IN (SELECT email FROM keys))
        AND id::text NOT IN (SELECT who FROM known WHERE NOT here AND who IS NOT NULL)
      RETURNING email
    )
    DELETE FROM "OneTimeLink" WHERE kind = 'reset' AND email IN (SELECT email FROM accounts)`;
}

/** A batch at a time, each committed, so that the next attempt goes on where this one stopped. */
export async function eraseRows(scope: Scope, signal: AbortSignal): Promise<void> {
  const { db, organizationId } = scope;
  await requireErasure(scope);
  // First, while its log and its roles still say who they are.
  await forgetPeople(scope);
  for (const table of OWN_TABLES)
    for (let deleted = ROWS_AT_ONCE; deleted === ROWS_AT_ONCE; ) {
      signal.throwIfAborted();
      deleted = await db.$transaction(async (tx) => {
        await allowRemoval({ db: tx });
        const batch = `SELECT ctid FROM ${ownRows(table)} LIMIT ${ROWS_AT_ONCE}`;
        return tx.$executeRawUnsafe(`DELETE FROM "${table}" WHERE ctid = ANY(ARRAY(${batch}))`, organizationId);
      });
    }
  // A row that somebody changed at that moment was passed over. The rest would go with this one.
  if (await db.organization.count({ where: { id: organizationId } }))
    throw new Fault('unavailable', 'The organization was changed while it was being erased.');
}

export async function finishErasure({ db, organizationId }: Reader): Promise<void> {
  await db.erasure.updateMany({
    where: { organizationId, finishedAt: null },
    data: { slug: null, employeeIds: [], finishedAt: new Date() },
  });
}
