import { Fault } from '../domain/errors.js';
import { type Aliases, nameKey, type SubjectKind } from '../domain/names.js';
import { change } from './audit/change.js';
import { inBatches } from './batches.js';
import type { Subject } from './generated/client.js';
import { lockOrganization } from './organizations.js';
import type { Reader, Scope } from './scope.js';

interface Named {
  subject: string | null;
  subjectKind: SubjectKind | null;
}

/** Gives each name a stable id, which it keeps through changes of spelling and through confirmed renames. */
export async function identifySubjects(
  { db, organizationId }: Reader,
  items: Named[],
): Promise<(item: Named) => string | null> {
  const addressOf = (kind: SubjectKind, name: string): string => `${kind}/${nameKey(name)}`;
  const wanted = new Map(
    items.flatMap(({ subject: name, subjectKind: kind }) =>
      name && kind ? [[addressOf(kind, name), { organizationId, kind, name, key: nameKey(name) }] as const] : [],
    ),
  );
  const list = (): Promise<Subject[]> => db.subject.findMany({ where: { organizationId } });
  const known = await list();
  const missing = new Map(wanted);
  for (const { kind, key } of known) missing.delete(`${kind}/${key}`);
  const rows = [...missing].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row);
  await inBatches(rows, (data) => db.subject.createMany({ data, skipDuplicates: true }));

  const ids = new Map<string, string>();
  for (const { id, kind, key, name } of rows.length > 0 ? await list() : known) {
    ids.set(`${kind}/${key}`, id);
    const spelling = wanted.get(`${kind}/${key}`)?.name ?? name;
    if (spelling !== name) await db.subject.update({ where: { id }, data: { name: spelling } });
  }
  return ({ subject, subjectKind }) => (subject && subjectKind && ids.get(addressOf(subjectKind, subject))) || null;
}

export interface Alias {
  id: string;
  kind: SubjectKind;
  alias: string;
  name: string;
}

export async function listAliases({ db, organizationId }: Reader): Promise<Alias[]> {
  const rows = await db.subject.findMany({
    where: { organizationId, aliasOfId: { not: null } },
    include: { aliasOf: true },
    orderBy: { id: 'asc' },
  });
  return rows.map(({ id, kind, name, aliasOf }) => ({ id, kind, alias: name, name: aliasOf?.name ?? name }));
}

export async function loadAliases(reader: Reader): Promise<Aliases> {
  const aliases: Aliases = {};
  for (const { kind, alias, name } of await listAliases(reader))
    aliases[kind] = [...(aliases[kind] ?? []), [nameKey(alias), name]];
  return aliases;
}

/** From now on `alias` is read as `name`, and the history of both is one. */
export function confirmAlias(scope: Scope, { kind, alias, name }: Omit<Alias, 'id'>): Promise<Alias> {
  const { organizationId } = scope;
  if (nameKey(alias) === nameKey(name)) throw new Fault('invalid', 'Those are read as one name already.');
  return change(scope, async (tx, audit) => {
    await lockOrganization(tx, organizationId);
    const ensure = (spelling: string): Promise<{ id: string; aliasOfId: string | null }> =>
      tx.subject.upsert({
        where: { organizationId_kind_key: { organizationId, kind, key: nameKey(spelling) } },
        create: { organizationId, kind, key: nameKey(spelling), name: spelling },
        update: {},
      });
    const [from, to] = [await ensure(alias), await ensure(name)];
    // Aliases never chain: one that points back at its own alias is a rename in the other direction.
    const id = to.aliasOfId && to.aliasOfId !== from.id ? to.aliasOfId : to.id;
    const target = await tx.subject.update({ where: { id }, data: { aliasOfId: null } });
    await tx.subject.updateMany({ where: { OR: [{ id: from.id }, { aliasOfId: from.id }] }, data: { aliasOfId: id } });
    // A person's name stays out of the log, which cannot be erased.
    const names = kind === 'person' ? {} : { alias, name: target.name };
    audit({
      action: 'alias.confirmed',
      target: { type: kind, id: from.id },
      before: { aliasOf: from.aliasOfId },
      after: { aliasOf: id, ...names },
    });
    return { id: from.id, kind, alias, name: target.name };
  });
}

export function removeAlias(scope: Scope, id: string): Promise<void> {
  return change(scope, async (tx, audit) => {
    const subject = await tx.subject.findFirst({
      where: { id, organizationId: scope.organizationId, aliasOfId: { not: null } },
    });
    if (!subject) throw new Fault('not_found', 'There is no such alias.');
    await tx.subject.update({ where: { id }, data: { aliasOfId: null } });
    audit({
      action: 'alias.removed',
      target: { type: subject.kind, id },
      before: { aliasOf: subject.aliasOfId },
      after: { aliasOf: null },
    });
  });
}
