import type { KnownName } from '../domain/redaction/contract.js';
import {
  LONGEST_NAME,
  type RedactionSettings,
  type RedactionSetup,
  redactionSettingsSchema,
} from '../domain/redaction/settings.js';
import { change } from './audit/change.js';
import { inBatches } from './batches.js';
import { lockOrganization, UNNAMED } from './organizations.js';
import type { Reader, Scope } from './scope.js';

/** From now on these are masked. Whatever reads names from outside calls it before a model sees what was read. */
export async function learnNames({ db, organizationId }: Reader, names: KnownName[]): Promise<void> {
  const data = names
    .map(({ kind, name }) => {
      const storable = [
        ...name
          .slice(0, 2 * LONGEST_NAME)
          .replace(/[\0\p{Cs}]/gu, ' ')
          .trim(),
      ]
        .slice(0, LONGEST_NAME)
        .join('');
      return { organizationId, kind, name: kind === 'email' ? storable.toLowerCase() : storable };
    })
    .filter(({ name }) => name)
    // In one order, or two runs that learn the same names could deadlock.
    .sort((a, b) => (a.kind + a.name < b.kind + b.name ? -1 : 1));
  await inBatches(data, (batch) => db.knownName.createMany({ data: batch, skipDuplicates: true }));
}

async function getSettings({ db, organizationId }: Reader): Promise<RedactionSettings> {
  const row = await db.redactionSettings.findUnique({ where: { organizationId } });
  return redactionSettingsSchema.parse(row?.settings ?? {});
}

/** People and addresses are read where they are kept, so that erasing one leaves no copy here. */
export async function loadRedaction(reader: Reader): Promise<RedactionSetup> {
  const { db, organizationId: id } = reader;
  const rows = await db.$queryRaw<(Omit<KnownName, 'aliasOf'> & { aliasOf: string | null })[]>`
    WITH people AS (
      SELECT name, email FROM "User" WHERE email IS NOT NULL
        AND ("platformAdmin" OR id IN (SELECT "userId" FROM "Membership" WHERE "organizationId" = ${id}::uuid))
    ), names (kind, name, "aliasOf") AS (
      SELECT subject.kind::text, subject.name, target.name FROM "Subject" subject
        LEFT JOIN "Subject" target ON target.id = subject."aliasOfId" WHERE subject."organizationId" = ${id}::uuid
      UNION SELECT kind::text, name, NULL FROM "KnownName" WHERE "organizationId" = ${id}::uuid
      UNION SELECT kind::text, spelling, nullif(name, spelling) FROM "Entity", unnest(name || aliases) spelling
        WHERE "teamId" IN (SELECT id FROM "Team" WHERE "organizationId" = ${id}::uuid) AND "forgottenAt" IS NULL
          AND (kind = 'person' OR kind IN ('client', 'project') AND confirmed)
      UNION SELECT 'organization', name, NULL FROM "Organization" WHERE id = ${id}::uuid AND name <> ${UNNAMED}
      UNION SELECT 'person', name, NULL FROM people
      UNION SELECT 'email', email, NULL FROM people
      UNION SELECT 'email', address, NULL FROM "Recipient" WHERE "organizationId" = ${id}::uuid AND channel = 'email'
      UNION SELECT 'email', email, NULL FROM "BillingContact" WHERE "organizationId" = ${id}::uuid
      UNION SELECT 'client', client, NULL FROM "BillingContact" WHERE "organizationId" = ${id}::uuid
    )
    SELECT * FROM names ORDER BY "aliasOf" NULLS LAST, kind, name COLLATE "C"`;
  const names = rows.map(({ kind, name, aliasOf }) => ({ kind, name, ...(aliasOf && { aliasOf }) }));
  return { names, settings: await getSettings(reader) };
}

/** The log cannot be erased, so it counts the people among the extra names and does not name them. */
function audited({ extraNames, ...rest }: RedactionSettings): Record<string, unknown> {
  const others = extraNames.filter(({ kind }) => kind !== 'person').map(({ name }) => name);
  return { ...rest, extraNames: others, extraPeople: extraNames.length - others.length };
}

/** Replaces the settings whole, so that what is stored is always a set whose recall was measured. */
export function saveRedactionSettings(scope: Scope, settings: RedactionSettings): Promise<void> {
  const { organizationId } = scope;
  return change(scope, async (db, audit) => {
    await lockOrganization(db, organizationId);
    const current = await getSettings({ db, organizationId });
    if (JSON.stringify(current) === JSON.stringify(settings)) return;
    await db.redactionSettings.upsert({
      where: { organizationId },
      create: { organizationId, settings },
      update: { settings },
    });
    const [was, now] = [audited(current), audited(settings)];
    const keys = Object.keys(now).filter((key) => JSON.stringify(was[key]) !== JSON.stringify(now[key]));
    const [before, after] = [was, now].map((values) => Object.fromEntries(keys.map((key) => [key, values[key]])));
    audit({ action: 'redaction.updated', target: { type: 'organization', id: organizationId }, before, after });
  });
}

export function recordRefusal(scope: Scope, reasons: object | undefined): Promise<void> {
  const target = { type: 'organization', id: scope.organizationId };
  return change(scope, async (_, audit) => audit({ action: 'redaction.refused', target, after: reasons }));
}
