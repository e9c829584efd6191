import { OWN_TABLES, ownRows } from '../../../store/care/tables.js';

/** A digest of an organization's rows in each table. */
export async function contentsOf({ db, organization }) {
  const digests = OWN_TABLES.map(
    (name) => `(SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM ${ownRows(name)}) AS "${name}"`,
  );
  return (await db.$queryRawUnsafe(`SELECT ${digests.join()}`, organization.id))[0];
}
