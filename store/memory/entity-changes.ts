import { Fault } from '../../domain/errors.js';
import { type EntityKind, MOST_ALIASES, type Named } from '../../domain/memory/knowledge.js';
import { cueOf, mentionsIn, namesOfEntity } from '../../domain/memory/names.js';
import type { AuditEntry, Change } from '../audit/change.js';
import type { Entity } from '../generated/client.js';
import { personOf, type Scope } from '../scope.js';
import { getEntity, spelled } from './entities.js';
import { forgetEntities } from './forget.js';
import { governTeamMemory, refuseIfStale } from './people-only.js';

/** By its kind alone: a name may be a person's, and the log cannot be erased. */
function about({ id, teamId, kind }: Entity): Pick<AuditEntry, 'target' | 'teamId'> {
  return { target: { type: 'entity', id, name: `A ${kind}` }, teamId };
}

/** A person may bring back a name that was forgotten, though not what was known of it. */
async function claimNames(
  change: Change,
  teamId: string,
  named: Named,
  id?: string,
): Promise<ReturnType<typeof spelled>> {
  const { db, organizationId } = change;
  const names = spelled(named);
  if (names.aliases.length > MOST_ALIASES)
    throw new Fault('invalid', `A thing can have ${MOST_ALIASES} other names, and no more. Remove some first.`);
  const where = { organizationId, teamId, id: { not: id }, keys: { hasSome: names.keys } };
  for (const other of await db.entity.findMany({ where })) {
    if (!other.forgottenAt)
      throw new Fault('conflict', `“${other.name}” has that name already. Merge the two if they are one thing.`, {
        details: { entityId: other.id },
      });
    const keys = other.keys.filter((key) => !names.keys.includes(key));
    await db.entity.update({ where: { id: other.id }, data: { keys } });
  }
  return names;
}

/** What the team knew before it had a name for this. */
async function linkStatements({ db }: Change, entity: Entity): Promise<void> {
  const { id, teamId } = entity;
  const cued = namesOfEntity(entity).map((name) => ({ words: { contains: ` ${cueOf(name)}` } }));
  const rows = await db.statement.findMany({ where: { teamId, OR: cued, NOT: { entityIds: { has: id } } } });
  const ids = rows.filter(({ text }) => mentionsIn(text, [entity]).length > 0).map((row) => row.id);
  await db.statement.updateMany({ where: { id: { in: ids } }, data: { entityIds: { push: id } } });
}

export function addEntity(scope: Scope, teamId: string, named: Named): Promise<Entity> {
  return governTeamMemory(scope, async (change) => {
    const { db, organizationId, audit } = change;
    const own = { organizationId, teamId, kind: named.kind, confirmed: true, authorId: personOf(scope) };
    const entity = await db.entity.create({ data: { ...own, ...(await claimNames(change, teamId, named)) } });
    await linkStatements(change, entity);
    audit({ action: 'entity.added', ...about(entity) });
    return entity;
  });
}

async function rewrite(change: Change, { id, teamId }: Entity, named: Named): Promise<Entity> {
  const names = await claimNames(change, teamId, named, id);
  const data = { ...names, kind: named.kind, confirmed: true, version: { increment: 1 } };
  const entity = await change.db.entity.update({ where: { id }, data });
  await linkStatements(change, entity);
  return entity;
}

export interface EntityCorrection {
  version: number;
  kind?: EntityKind | undefined;
  name?: string | undefined;
  aliases?: string[] | undefined;
}

/** A former name stays as another name, or the next task to use it would make a duplicate. */
export function correctEntity(scope: Scope, id: string, correction: EntityCorrection): Promise<Entity> {
  return governTeamMemory(scope, async (change) => {
    const was = await getEntity(change, id);
    refuseIfStale(was, correction.version);
    const { kind = was.kind, name = was.name, aliases = was.aliases } = correction;
    const entity = await rewrite(change, was, { kind, name, aliases: [...aliases, was.name] });
    const changed = (['kind', 'name', 'aliases'] as const).filter((field) => `${was[field]}` !== `${entity[field]}`);
    change.audit({ action: 'entity.corrected', ...about(entity), after: { changed } });
    return entity;
  });
}

/** The duplicate's statements and names go to the one that stays. */
export function mergeEntity(scope: Scope, id: string, intoId: string): Promise<Entity> {
  return governTeamMemory(scope, async (change) => {
    const { db, audit } = change;
    if (id === intoId) throw new Fault('invalid', 'A thing cannot be merged into itself.');
    const duplicate = await getEntity(change, id);
    const kept = await getEntity(change, intoId, duplicate.teamId);
    await db.statement.updateMany({ where: { subjectId: id }, data: { subjectId: intoId } });
    await db.statement.updateMany({ where: { objectId: id }, data: { objectId: intoId } });
    await db.$executeRaw`UPDATE "Statement"
      SET "entityIds" = array_remove(array_remove("entityIds", ${id}::uuid), ${intoId}::uuid) || ${intoId}::uuid
      WHERE "entityIds" @> ARRAY[${id}::uuid]`;
    await db.entity.delete({ where: { id } });
    const entity = await rewrite(change, kept, { ...kept, aliases: [...kept.aliases, ...namesOfEntity(duplicate)] });
    // What related the two no longer relates anything, but still says something.
    await db.statement.updateMany({
      where: { subjectId: intoId, objectId: intoId },
      data: { relation: 'note', objectId: null },
    });
    audit({ action: 'entity.merged', ...about(entity), before: { duplicateId: id } });
    return entity;
  });
}

export function forgetEntity(scope: Scope, id: string): Promise<void> {
  return governTeamMemory(scope, async (change) => {
    const entity = await getEntity(change, id);
    const statements = await forgetEntities(change, [id]);
    change.audit({ action: 'entity.forgotten', ...about(entity), before: { statements } });
  });
}
