import { namesAround } from '../../domain/care/traces.js';
import type { Reader } from '../scope.js';

/** The other people whom the organization knows by a name that holds one of these, as Mary Ann Lee holds Ann Lee. */
export async function listLongerNames({ db, organizationId }: Reader, names: string[]): Promise<string[]> {
  const known = await db.$queryRaw<{ name: string }[]>`
    SELECT name FROM "Subject" WHERE "organizationId" = ${organizationId}::uuid AND kind = 'person'
    UNION SELECT name FROM "KnownName" WHERE "organizationId" = ${organizationId}::uuid AND kind = 'person'
    UNION SELECT name FROM "Entity" WHERE "organizationId" = ${organizationId}::uuid AND kind = 'person' AND confirmed
    UNION SELECT name FROM "User" JOIN "Membership" ON "userId" = "User".id WHERE "organizationId" = ${organizationId}::uuid
    ORDER BY name`;
  return namesAround(
    names,
    known.map(({ name }) => name),
  );
}
