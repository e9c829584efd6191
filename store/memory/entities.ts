import { Fault } from '../../domain/errors.js';
import type { Named } from '../../domain/memory/knowledge.js';
import { cueOf, foldName, namedIn, namesOfEntity, stemsOf } from '../../domain/memory/names.js';
import { searchable } from '../../domain/memory/terms.js';
import { hashOf } from '../blobs.js';
import { TASK_REF } from '../board/cards.js';
import type { Entity, Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

const DETAILS = { task: { select: TASK_REF } } as const;
export type StoredEntity = Prisma.EntityGetPayload<{ include: typeof DETAILS }>;

export const keyOf = (name: string): string => hashOf(foldName(name));

/** The columns that follow from its names. A second spelling of one name is dropped. */
export function spelled(named: Omit<Named, 'kind'>): Pick<Entity, 'name' | 'aliases' | 'keys' | 'cues' | 'words'> {
  const names = namesOfEntity(named).filter(
    (name, index, all) => all.findIndex((each) => foldName(each) === foldName(name)) === index,
  );
  const [keys, cues] = [names.map(keyOf), names.map(cueOf)];
  return { name: named.name, aliases: names.slice(1), keys, cues, words: searchable(...names) };
}

/** The newest first. */
export function listEntities(
  { db, organizationId }: Reader,
  where: Prisma.EntityWhereInput,
  take?: number,
): Promise<StoredEntity[]> {
  return db.entity.findMany({
    where: { ...where, organizationId, forgottenAt: null },
    include: DETAILS,
    orderBy: { id: 'desc' },
    take,
  });
}

export function teamOfEntity({ db, organizationId }: Reader, id: string): Promise<{ teamId: string } | null> {
  return db.entity.findUnique({ where: { id, organizationId, forgottenAt: null }, select: { teamId: true } });
}

/** With a team, an entity of any other is not found. */
export async function getEntity(reader: Reader, id: string, teamId?: string): Promise<StoredEntity> {
  const [entity] = await listEntities(reader, { id, teamId });
  if (!entity) throw new Fault('not_found', 'The team knows of no such thing. It may have been merged or forgotten.');
  return entity;
}

export async function entitiesNamedIn(reader: Reader, teamId: string, text: string): Promise<StoredEntity[]> {
  return namedIn(text, await listEntities(reader, { teamId, cues: { hasSome: [...new Set(stemsOf(text))] } }));
}

/** How many statements that still hold name each. */
export async function countStatements({ db, organizationId }: Reader, ids: string[]): Promise<Map<string, number>> {
  const rows = await db.$queryRaw<{ id: string; count: number }[]>`
    SELECT named AS id, count(*)::int AS count FROM "Statement", unnest("entityIds") named
    WHERE "organizationId" = ${organizationId}::uuid AND "entityIds" && ${ids}::uuid[] AND "supersededAt" IS NULL
    GROUP BY named`;
  return new Map(rows.map(({ id, count }) => [id, count]));
}
