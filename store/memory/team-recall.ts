import type { Situation } from '../../domain/teamwork/situation.js';
import { listLessons, type StoredLesson } from '../board/lessons.js';
import { recordEchoes } from '../models/echoes.js';
import type { Reader, Scope } from '../scope.js';
import { exampleOf, lessonOf } from './episodes.js';
import { knownOf, listStatements, recallKnowledge } from './knowledge.js';
import { findSimilarTasks, type Meant } from './similar-tasks.js';

const MOST = { corrections: 30, approvals: 10, similarTasks: 20, similarLessons: 5, examples: 2 };

type Occasion = Pick<Situation, 'task' | 'request' | 'related'>;
type Similar = StoredLesson & { isClose: boolean };
type Recalled = Required<Pick<Situation, 'lessons' | 'examples' | 'knowledge'>>;

const isCorrection = ({ kind, note }: StoredLesson): boolean => kind !== 'approved' || note !== '';

/** Corrections are counted apart, so that a run of plain approvals does not push them out. */
async function newestLessons(reader: Reader, teamId: string): Promise<StoredLesson[]> {
  return [
    ...(await listLessons(reader, { teamId, kind: { not: 'approved' } }, MOST.corrections)),
    ...(await listLessons(reader, { teamId, kind: 'approved' }, MOST.approvals)),
  ].sort((a, b) => (a.id < b.id ? 1 : -1));
}

/** Those of the most alike task first, and within a task the newest. */
async function similarLessons(reader: Reader, teamId: string, occasion: Occasion, meant: Meant): Promise<Similar[]> {
  const { task, request } = occasion;
  const topic = task
    ? { title: task.title, body: `${request ?? ''}\n${task.body}` }
    : { title: request ?? '', body: '' };
  const tasks = (await findSimilarTasks(reader, teamId, topic, meant)).slice(0, MOST.similarTasks);
  const lessons = await listLessons(reader, { teamId, taskId: { in: tasks.map(({ id }) => id) } });
  return tasks.flatMap(({ id, isClose }) =>
    lessons.flatMap((each) => (each.taskId === id ? { ...each, isClose } : [])),
  );
}

/** The last word on each other task of the same type. What the run reads anyway is no example. */
function chooseExamples(similar: Similar[], { task, related }: Occasion): StoredLesson[] {
  const shown = [task, ...related].map((each) => each?.id);
  return similar
    .filter(
      (each) =>
        each.isClose && each.output && !shown.includes(each.taskId) && each.task.type === (task ?? each.task).type,
    )
    .filter(({ taskId }, index, all) => all[index - 1]?.taskId !== taskId)
    .slice(0, MOST.examples);
}

/** What one team remembers that bears on a run. */
export async function recallForTeam(scope: Scope, teamId: string, occasion: Occasion, meant: Meant): Promise<Recalled> {
  const { task, request, related } = occasion;
  const text = [request, task?.title, task?.body, ...related.map(({ title }) => title)].join('\n');
  const [newest, similar, statements] = await Promise.all([
    newestLessons(scope, teamId),
    similarLessons(scope, teamId, occasion, meant),
    recallKnowledge(scope, teamId, text, task?.id),
  ]);
  const corrections = similar.filter(isCorrection).slice(0, MOST.similarLessons);
  const recent = newest.filter(({ id }) => !corrections.some((each) => each.id === id));
  const examples = chooseExamples(similar, occasion);

  // A person's note or edit may repeat what its run had masked, without the words that gave it away.
  for (const { action, text: said } of [...corrections, ...recent, ...statements])
    if (action) await recordEchoes(scope, action.revisionId, said);
  for (const example of examples) await recordEchoes(scope, example.action.revisionId, exampleOf(example).text);
  return {
    lessons: [...corrections.map((each) => ({ ...lessonOf(each), isSimilar: true })), ...recent.map(lessonOf)],
    examples: examples.map(exampleOf),
    knowledge: statements.map(knownOf),
  };
}

/** What a past run was given, as it is remembered now: a replay too is spared what people forgot or corrected. */
export async function stillRemembered(reader: Reader, given: Situation): Promise<Recalled> {
  const { lessons, examples = [], knowledge = [] } = given;
  const idsOf = (items: { id: string }[]): { in: string[] } => ({ in: items.map(({ id }) => id) });
  const rows = await listLessons(reader, { id: idsOf([...lessons, ...examples]) });
  const statements = await listStatements(reader, { id: idsOf(knowledge), supersededAt: null });
  return {
    lessons: lessons.flatMap((was) => rows.flatMap((row) => (row.id === was.id ? { ...was, ...lessonOf(row) } : []))),
    examples: examples.flatMap(({ id }) => rows.filter((row) => row.id === id && row.output)).map(exampleOf),
    knowledge: knowledge.flatMap(({ id }) => statements.filter((row) => row.id === id)).map(knownOf),
  };
}
