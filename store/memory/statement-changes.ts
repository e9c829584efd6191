import { Fault } from '../../domain/errors.js';
import { linksTwo, RELATIONS, type Relation } from '../../domain/memory/knowledge.js';
import { mentionsIn } from '../../domain/memory/names.js';
import { searchable } from '../../domain/memory/terms.js';
import type { AuditEntry, Change } from '../audit/change.js';
import type { Entity, Statement } from '../generated/client.js';
import { personOf, type Reader, type Scope } from '../scope.js';
import { entitiesNamedIn, getEntity } from './entities.js';
import { forgetStatements } from './forget.js';
import { listStatements, type StoredStatement, supersedeRivals } from './knowledge.js';
import { strikeFromLessons } from './lesson-words.js';
import { governTeamMemory, refuseIfStale } from './people-only.js';

export interface Wording {
  relation: Relation;
  objectId?: string | null | undefined;
  text: string;
}

const about = ({ id, teamId }: Statement): Pick<AuditEntry, 'target' | 'teamId'> => ({
  target: { type: 'statement', id },
  teamId,
});

export async function getStatement(reader: Reader, id: string, teamId?: string): Promise<StoredStatement> {
  const [statement] = await listStatements(reader, { id, teamId });
  if (!statement) throw new Fault('not_found', 'The team has no such statement. It may have been forgotten.');
  return statement;
}

type Columns = Pick<Statement, 'relation' | 'objectId' | 'entityIds' | 'text' | 'words'>;

async function columnsOf(change: Change, subject: Entity, { relation, objectId, text }: Wording): Promise<Columns> {
  const { id, teamId } = subject;
  const { label } = RELATIONS[relation];
  if (linksTwo(relation) !== Boolean(objectId))
    throw new Fault('invalid', `“${label}” ${objectId ? 'takes no' : 'needs a'} second thing.`);
  if (objectId === id) throw new Fault('invalid', 'A thing cannot be related to itself.');
  const object = objectId ? [await getEntity(change, objectId, teamId)] : [];
  const named = mentionsIn(text, await entitiesNamedIn(change, teamId, text)).map(({ entity }) => entity);
  const entityIds = [...new Set([subject, ...object, ...named].map((each) => each.id))];
  return { relation, objectId: objectId ?? null, entityIds, text, words: searchable(text) };
}

/** `replacesId` is a statement that held until now. */
export function addStatement(
  scope: Scope,
  entityId: string,
  wording: Wording,
  replacesId?: string,
): Promise<Statement> {
  return governTeamMemory(scope, async (change) => {
    const { db, organizationId, audit } = change;
    const subject = await getEntity(change, entityId);
    const { teamId } = subject;
    const columns = await columnsOf(change, subject, wording);
    const { relation, objectId, text } = columns;
    const same = { subjectId: entityId, relation, objectId, text, origin: 'person', supersededAt: null } as const;
    if (await db.statement.count({ where: same })) throw new Fault('conflict', 'The team has that on record already.');
    if (replacesId) {
      const { subjectId, text: outdated } = await getStatement(change, replacesId, teamId);
      const where = { subjectId, text: outdated, supersededAt: null };
      await db.statement.updateMany({ where, data: { supersededAt: new Date() } });
    }
    const statement = await db.statement.create({
      data: { ...columns, organizationId, teamId, subjectId: entityId, origin: 'person', authorId: personOf(scope) },
    });
    await supersedeRivals(change, statement);
    audit({ action: 'statement.added', ...about(statement), after: { relation, replacesId } });
    return statement;
  });
}

/** It keeps its source, and becomes the person's word. One that was superseded holds again. */
export function correctStatement(
  scope: Scope,
  id: string,
  { version, ...correction }: { version: number } & { [Key in keyof Wording]?: Wording[Key] | undefined },
): Promise<Statement> {
  return governTeamMemory(scope, async (change) => {
    const { db } = change;
    const was = await getStatement(change, id);
    refuseIfStale(was, version);
    const { relation = was.relation, text = was.text } = correction;
    const { objectId = linksTwo(relation) ? was.objectId : null } = correction;
    const columns = await columnsOf(change, await getEntity(change, was.subject.id), { relation, objectId, text });
    const data = { ...columns, correctedById: personOf(scope), version: { increment: 1 }, supersededAt: null };
    const statement = await db.statement.update({ where: { id }, data });
    // The same wrong words from another source would otherwise go on being recalled.
    const twins = { subjectId: was.subjectId, text: was.text, id: { not: id }, supersededAt: null };
    await db.statement.updateMany({ where: twins, data: { supersededAt: new Date() } });
    await supersedeRivals(change, statement);
    if (text !== was.text) await strikeFromLessons(change, [was]);
    const changed = (['relation', 'objectId', 'text'] as const).filter((field) => was[field] !== statement[field]);
    change.audit({ action: 'statement.corrected', ...about(statement), after: { changed } });
    return statement;
  });
}

/** With any that says the same of the same thing from another source. */
export function forgetStatement(scope: Scope, id: string): Promise<void> {
  return governTeamMemory(scope, async (change) => {
    const statement = await getStatement(change, id);
    const { subjectId, text, relation, origin } = statement;
    await forgetStatements(change, { subjectId, text });
    change.audit({ action: 'statement.forgotten', ...about(statement), before: { relation, origin } });
  });
}
