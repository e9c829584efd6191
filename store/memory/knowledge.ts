import { describeRelation, isSingle, type Relation } from '../../domain/memory/knowledge.js';
import { rankStatements } from '../../domain/memory/rank-statements.js';
import type { Known } from '../../domain/teamwork/situation.js';
import { TASK_REF } from '../board/cards.js';
import type { Prisma, Statement } from '../generated/client.js';
import { NAMED, type Reader } from '../scope.js';
import { entitiesNamedIn } from './entities.js';

const MOST = { entities: 12, candidates: 100, named: 10, neighbours: 4 };
/** These say only that two things came up together, which is too little to go on from. */
const LOOSE: string[] = ['involves', 'worked_on_by'] satisfies Relation[];

const DETAILS = {
  subject: NAMED,
  object: NAMED,
  task: { select: { ...TASK_REF, deletedAt: true } },
  action: { select: { revisionId: true } },
} as const;
export type StoredStatement = Omit<Prisma.StatementGetPayload<{ include: typeof DETAILS }>, 'subject' | 'relation'> & {
  subject: { id: string; name: string };
  relation: Relation;
};

/** The newest first. */
export async function listStatements(
  { db, organizationId }: Reader,
  where: Prisma.StatementWhereInput,
  take?: number,
): Promise<StoredStatement[]> {
  const rows = await db.statement.findMany({
    where: { ...where, organizationId, forgottenAt: null },
    include: DETAILS,
    orderBy: { id: 'desc' },
    take,
  });
  return rows as StoredStatement[];
}

export function teamOfStatement({ db, organizationId }: Reader, id: string): Promise<{ teamId: string } | null> {
  return db.statement.findUnique({ where: { id, organizationId, forgottenAt: null }, select: { teamId: true } });
}

const WRITTEN_BY_PEOPLE = {
  OR: [{ origin: { in: ['person', 'comment'] } }, { version: { gt: 1 } }],
} satisfies Prisma.StatementWhereInput;

const isByPerson = ({ origin, version }: Pick<Statement, 'origin' | 'version'>): boolean =>
  origin === 'person' || origin === 'comment' || version > 1;

export function knownOf(statement: StoredStatement): Known {
  const { id, subject, relation, object, text } = statement;
  const about = describeRelation(subject.name, relation, object?.name);
  return { id, entityId: subject.id, about, text, byPerson: isByPerson(statement) };
}

/** A thing has one goal and one owner. What a person wrote gives way only to a person. */
export async function supersedeRivals({ db }: Reader, winner: Statement, spared: string[] = []): Promise<void> {
  const { id, subjectId, relation } = winner;
  if (!isSingle(relation as Relation)) return;
  const rivals = { subjectId, relation, id: { notIn: [id, ...spared] }, supersededAt: null };
  const where = isByPerson(winner) ? rivals : { ...rivals, NOT: WRITTEN_BY_PEOPLE };
  await db.statement.updateMany({ where, data: { supersededAt: new Date() } });
}

/** What is known of the entities that a text names, and then of those that they are related to. */
export async function recallKnowledge(
  reader: Reader,
  teamId: string,
  text: string,
  ownTaskId: string | undefined,
): Promise<StoredStatement[]> {
  async function about(ids: string[], most: number, known: StoredStatement[]): Promise<StoredStatement[]> {
    if (ids.length === 0) return [];
    const where = { teamId, entityIds: { hasSome: ids }, supersededAt: null };
    // People's are counted apart, so that no amount of derived ones pushes them out.
    const rows = [
      ...(await listStatements(reader, { ...where, ...WRITTEN_BY_PEOPLE }, MOST.candidates)),
      ...(await listStatements(reader, { ...where, NOT: WRITTEN_BY_PEOPLE }, MOST.candidates)),
    ];
    const news = rows
      .filter((row) => !known.some((each) => each.text === row.text) && (row.taskId !== ownTaskId || row.version > 1))
      .map((row) => ({ ...row, byPerson: isByPerson(row) }));
    return rankStatements(news, text).slice(0, most);
  }

  const ids = (await entitiesNamedIn(reader, teamId, text)).slice(0, MOST.entities).map(({ id }) => id);
  const named = await about(ids, MOST.named, []);
  const neighbours = named
    .flatMap(({ subject, relation, object }) => (object && !LOOSE.includes(relation) ? [subject.id, object.id] : []))
    .filter((id) => !ids.includes(id));
  return [...named, ...(await about(neighbours, MOST.neighbours, named))];
}
