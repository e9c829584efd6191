import { searchWords } from '../../domain/attachments/words.js';
import { type Rewrite, withinAnyOf } from '../../domain/care/traces.js';
import { namedIn } from '../../domain/memory/names.js';
import { reworded } from '../../domain/teamwork/lesson.js';
import type { Reader } from '../scope.js';
import { keyOf } from './entities.js';
import { forgetEntities, forgetStatements } from './forget.js';
import { worded } from './lesson-words.js';
import { matching } from './search.js';

interface Person {
  userId: string;
  name: string;
  email: string;
  /** Other people's names that hold theirs. */
  others: string[];
}

/** A name of one word may be an everyday word too, so it is known only as a mention. */
const tracesOf = ({ name, email }: Person): string[] => [email, searchWords(name).length > 1 ? name : `@${name}`];

/** Replaces each whole trace, but where it is part of one of the `others`. */
export function blankerOf(traces: string[], others: string[], standIn: string): Rewrite {
  const each = traces.map((text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, '\\s+'));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${each.join('|')})(?![\\p{L}\\p{N}])`, 'giu');
  const withinOthers = withinAnyOf(others);
  return (text) => {
    const isOthers = withinOthers(text);
    return text.replace(pattern, (match, at: number) =>
      isOthers(match.startsWith('@') ? at + 1 : at, at + match.length) ? match : standIn,
    );
  };
}

async function eraseFromLessons({ db, organizationId }: Reader, person: Person, standIn: string): Promise<void> {
  const { userId } = person;
  const mentioning = tracesOf(person).flatMap((contains) => [
    matching(contains),
    { text: { contains } },
    { output: { contains } },
  ]);
  const lessons = await db.lesson.findMany({
    where: {
      ...{ organizationId, forgottenAt: null },
      OR: [{ correctedById: userId }, { action: { decidedById: userId }, note: { not: '' } }, ...mentioning],
    },
    include: { action: { select: { decidedById: true } } },
  });
  const blank = blankerOf(tracesOf(person), person.others, standIn);
  for (const lesson of lessons) {
    const note = [lesson.correctedById, lesson.action.decidedById].includes(userId) ? '' : lesson.note;
    const wording = worded({ text: blank(reworded(lesson, note)), note: blank(note), output: blank(lesson.output) });
    await db.lesson.update({ where: { id: lesson.id }, data: { ...wording, version: { increment: 1 } } });
  }
}

async function eraseFromKnowledge(reader: Reader, person: Person): Promise<void> {
  const { db, organizationId } = reader;
  const { userId, name, others } = person;
  const mentioning = tracesOf(person).map(matching);
  const blank = blankerOf(tracesOf(person), others, '');
  const names = (text: string, whom: string): boolean => namedIn(text, [{ kind: 'person', name: whom }]).length > 0;
  const isNamed = (text: string): boolean =>
    blank(text) !== text ||
    (searchWords(name).length > 1 && names(text, name) && !others.some((other) => names(text, other)));

  const themselves = { kind: 'person' as const, keys: { has: keyOf(name) } };
  const entities = await db.entity.findMany({ where: { organizationId, OR: [themselves, ...mentioning] } });
  const ids = entities
    .filter((each) => each.keys.includes(keyOf(name)) || [each.name, ...each.aliases].some(isNamed))
    .map(({ id }) => id);
  await forgetEntities(reader, ids);
  // Even a hash of their name is more than should stay.
  await db.entity.deleteMany({ where: { id: { in: ids } } });

  const statements = await db.statement.findMany({ where: { organizationId, OR: mentioning } });
  const naming = statements.filter(({ text }) => isNamed(text)).map(({ id }) => id);
  await forgetStatements(reader, { OR: [{ id: { in: naming } }, { origin: 'comment', authorId: userId }] });
}

/** Their notes and comments go, as on the board, and so does their name. What they edited or recorded is the team's. */
export async function forgetPerson(reader: Reader, person: Person, standIn: string): Promise<void> {
  await eraseFromLessons(reader, person, standIn);
  await eraseFromKnowledge(reader, person);
}
