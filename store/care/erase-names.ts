import type { Rewrite } from '../../domain/care/traces.js';
import { nameKey } from '../../domain/names.js';
import { forgetEntities } from '../memory/forget.js';
import { learnNames } from '../redaction.js';
import type { Reader } from '../scope.js';

// The tables in which a name is itself the key, so that two spellings would become one row.

/** Figures keep their subject, under the stand-in. Spellings that now read the same become aliases of one. */
export async function renameSubjects({ db, organizationId }: Reader, replace: Rewrite): Promise<void> {
  const subjects = await db.subject.findMany({ where: { organizationId } });
  const holders = new Map<string, string>();
  for (const { id, kind, name: was, aliasOfId } of subjects.toSorted((a, b) => +!!a.aliasOfId - +!!b.aliasOfId)) {
    const name = replace(was);
    if (name === was) continue;
    const key = nameKey(name);
    const holder = holders.get(`${kind}/${key}`);
    if (!holder) holders.set(`${kind}/${key}`, aliasOfId ?? id);
    const data = holder ? { name, key: `${key}/${id}`, aliasOfId: holder } : { name, key };
    await db.subject.update({ where: { id }, data });
    if (holder) await db.subject.updateMany({ where: { aliasOfId: id }, data: { aliasOfId: holder } });
  }
}

/** `stillThere` where the name stays in something that a model may be given. It is then masked as before. */
export async function forgetNames(reader: Reader, replace: Rewrite, stillThere: string[] | null): Promise<void> {
  const { db, organizationId } = reader;
  const names = (text: string): boolean => replace(text) !== text;
  const where = { organizationId };
  const known = (await db.knownName.findMany({ where })).filter(({ name }) => names(name));
  if (stillThere)
    await learnNames(
      reader,
      stillThere.map((name) => ({ kind: 'person', name })),
    );
  else await db.knownName.deleteMany({ where: { ...where, name: { in: known.map(({ name }) => name) } } });
  // What is left of a client's or a project's name is masked still.
  const others = known.filter(({ kind }) => kind !== 'person' && kind !== 'email');
  await learnNames(
    reader,
    others.map(({ kind, name }) => ({ kind, name: replace(name) })),
  );

  const entities = (await db.entity.findMany({ where })).filter(({ name, aliases }) => [name, ...aliases].some(names));
  const ids = entities.map(({ id }) => id);
  await forgetEntities(reader, ids);
  await db.entity.deleteMany({ where: { id: { in: ids } } });
}

/** A stand-in is no address to send to. */
export async function dropAddresses({ db, organizationId }: Reader, names: (text: unknown) => boolean): Promise<void> {
  const where = { organizationId };
  const among = (rows: { id: string }[]): { where: { id: { in: string[] } } } => ({
    where: { id: { in: rows.filter((row) => names(Object.values(row))).map(({ id }) => id) } },
  });
  await db.recipient.deleteMany(among(await db.recipient.findMany({ where })));
  await db.billingContact.deleteMany(among(await db.billingContact.findMany({ where })));
  await db.oneTimeLink.deleteMany(among(await db.oneTimeLink.findMany({ where })));
}
