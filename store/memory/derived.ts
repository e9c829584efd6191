import { searchWords } from '../../domain/attachments/words.js';
import type { Derived } from '../../domain/memory/derive.js';
import type { Named } from '../../domain/memory/knowledge.js';
import { searchable } from '../../domain/memory/terms.js';
import { wordsToEcho } from '../../domain/redaction/vault.js';
import type { Change } from '../audit/change.js';
import { hashOf } from '../blobs.js';
import type { Prisma, Statement, Task } from '../generated/client.js';
import { keyOf, spelled } from './entities.js';
import { supersedeRivals } from './knowledge.js';
import { secretsAround } from './secrets.js';

const MOST_FROM_ONE_SOURCE = 60;

interface Reading {
  task: Task;
  /** The whole of what was read. */
  text: string;
  source: Pick<Statement, 'origin' | 'authorId'> & { actionId?: string };
  /** Of the task's earlier statements with this origin, those that this reading takes the place of. */
  replaces?: Prisma.StatementWhereInput;
}

const entitiesOf = ({ subject, object, named }: Derived): Named[] => [subject, ...(object ? [object] : []), ...named];

/** A spec and its stories are one source, so a sentence that they share is kept once, and forgotten once. */
function keyIn({ id, rootId }: Task, { text }: Derived): string {
  return hashOf(`${rootId ?? id} ${searchWords(text).join(' ')}`);
}

/** By their keys. It is no use to memory to hold a password, so a sentence with one is left out. */
async function worthKeeping(
  change: Change,
  { task, text }: Reading,
  derived: Derived[],
): Promise<Map<string, Derived>> {
  if (derived.length === 0) return new Map();
  const secrets = await secretsAround(change, task, text);
  const isSafe = (each: Derived): boolean =>
    !wordsToEcho(`${each.subject.name} ${each.text}`).some((word) => secrets.has(word));
  const kept = derived.filter(isSafe).slice(0, MOST_FROM_ONE_SOURCE);
  return new Map(kept.map((each) => [keyIn(task, each), each]));
}

/** Adds those that are new, and gives the id of any. What is forgotten has none, and its sentences add nothing. */
async function ensureEntities(
  { db, organizationId }: Change,
  { id: taskId, teamId }: Task,
  derived: Derived[],
): Promise<(named: Named) => string | undefined> {
  const wanted = derived.flatMap(entitiesOf).map(({ name }) => keyOf(name));
  const known = await db.entity.findMany({ where: { organizationId, teamId, keys: { hasSome: wanted } } });
  const byKey = new Map(known.flatMap((entity) => entity.keys.map((key) => [key, entity] as const)));
  const isForgotten = ({ name }: Named): boolean => Boolean(byKey.get(keyOf(name))?.forgottenAt);
  const named = derived.map(entitiesOf).flatMap((each) => (each.some(isForgotten) ? [] : each));
  const missing = new Map<string, Named>();
  for (const each of named)
    if (!byKey.has(keyOf(each.name)) && !missing.has(keyOf(each.name))) missing.set(keyOf(each.name), each);
  const data = [...missing.values()].map((each) => ({
    organizationId,
    teamId,
    taskId,
    kind: each.kind,
    ...spelled(each),
  }));
  for (const entity of await db.entity.createManyAndReturn({ data })) byKey.set(keyOf(entity.name), entity);
  return (each) => (isForgotten(each) ? undefined : byKey.get(keyOf(each.name))?.id);
}

/** Stores what is new in a source. It never brings back a sentence or an entity that was forgotten. */
export async function keepDerived(change: Change, reading: Reading, derived: Derived[]): Promise<void> {
  const { db, organizationId } = change;
  const { task, source, replaces } = reading;
  const own = { organizationId, teamId: task.teamId };
  const found = await worthKeeping(change, reading, derived);
  const keys = [...found.keys()];
  if (replaces) {
    const earlier = { ...replaces, taskId: task.id, origin: source.origin, version: 1, supersededAt: null };
    await db.statement.updateMany({ where: { ...earlier, key: { notIn: keys } }, data: { supersededAt: new Date() } });
  }
  if (found.size === 0) return;
  for (const { key } of await db.statement.findMany({ where: { ...own, key: { in: keys } } }))
    found.delete(key as string);

  const idOf = await ensureEntities(change, task, [...found.values()]);
  const data = [...found].flatMap(([key, each]) => {
    const { subject, relation, object, text } = each;
    const entityIds = [...new Set(entitiesOf(each).map(idOf))];
    const [subjectId, objectId] = [idOf(subject), object && idOf(object)];
    if (!entityIds.every((id) => id !== undefined) || subjectId === objectId) return [];
    const said = { subjectId, relation, objectId, entityIds, text, words: searchable(text) };
    return { ...own, ...source, ...said, key, taskId: task.id };
  });
  const added = await db.statement.createManyAndReturn({ data });
  const spared = (await db.statement.findMany({ where: { ...own, key: { in: keys } } })).map(({ id }) => id);
  for (const statement of added) await supersedeRivals(change, statement, spared);
}
