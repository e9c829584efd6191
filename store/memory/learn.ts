import type { Draft } from '../../domain/actions/proposal.js';
import { type Derived, derive, isDecision } from '../../domain/memory/derive.js';
import type { Named } from '../../domain/memory/knowledge.js';
import { nameInTitle } from '../../domain/memory/names.js';
import { sentencesOf } from '../../domain/memory/sentences.js';
import { storiesOf } from '../../domain/teamwork/stories.js';
import type { Change } from '../audit/change.js';
import type { Action, Comment, Seat, Task } from '../generated/client.js';
import { keepDerived } from './derived.js';
import { entitiesNamedIn } from './entities.js';

// Where a team's knowledge comes from. Each is called with the boards locked, in the change that makes its source.

const MOST_NAMES = 100;

/** The team's own entities, then its repositories and people, and the organization's clients and projects. */
async function namesIn(change: Change, teamId: string, text: string): Promise<Named[]> {
  const { db, organizationId } = change;
  const elsewhere = await db.$queryRaw<Named[]>`
    SELECT kind, name FROM (
      SELECT 'repository' AS kind, name FROM "Repository" WHERE "teamId" = ${teamId}::uuid
      UNION SELECT 'person', name FROM "User" JOIN "Seat" seat ON seat."userId" = "User".id
        WHERE seat."teamId" = ${teamId}::uuid AND email IS NOT NULL
      UNION SELECT kind::text, name FROM "Subject" WHERE "organizationId" = ${organizationId}::uuid AND kind <> 'person'
    ) names WHERE strpos(${text}, name) > 0 ORDER BY kind, name LIMIT ${MOST_NAMES}`;
  return [...(await entitiesNamedIn(change, teamId, text)), ...elsewhere];
}

/** A story is about the feature that its spec is. A review or a release is about none. */
async function featureOf({ db }: Change, task: Task): Promise<{ feature: Named | null; isPart: boolean }> {
  const spec = task.parentId ? await db.task.findUnique({ where: { id: task.parentId, type: 'spec' } }) : null;
  const name = spec || !['review', 'release'].includes(task.type) ? nameInTitle((spec ?? task).title) : null;
  return { feature: name ? { kind: 'feature', name } : null, isPart: spec !== null };
}

const includes = (subject: Named, text: string): Derived => ({ subject, relation: 'includes', named: [], text });

/** Only what a person approved: nobody has read what a grant let through. */
export async function learnFromWork(change: Change, task: Task, action: Action): Promise<void> {
  const { id: actionId, type, status, decidedById } = action;
  if (status !== 'approved' || !['spec', 'test_plan', 'write_up'].includes(type)) return;
  const { body } = (action.edit ?? action.draft) as unknown as Draft;
  const { feature } = await featureOf(change, task);
  const stories = feature && type === 'spec' ? storiesOf(body).map(({ title }) => includes(feature, title)) : [];
  const derived = [...derive(body, feature, await namesIn(change, task.teamId, body)), ...stories];
  const source = { origin: 'work', actionId, authorId: decidedById } as const;
  await keepDerived(change, { task, text: body, source, replaces: { action: { type } } }, derived);
}

/** What another team handed over is theirs to remember. */
export async function learnFromTask(change: Change, task: Task & { assignee: Seat | null }): Promise<void> {
  const { db } = change;
  if (!task.authorId && (await db.handoff.count({ where: { taskId: task.id } }))) return;
  const { feature, isPart } = await featureOf(change, task);
  const derived = task.body ? derive(task.body, feature, await namesIn(change, task.teamId, task.body)) : [];
  if (feature && isPart) {
    const userId = task.assignee?.userId;
    const person = userId && (await db.user.findFirst({ where: { id: userId, email: { not: null } } }));
    derived.push(includes(feature, task.title));
    if (person) {
      const object = { kind: 'person', name: person.name } as const;
      derived.push({ subject: feature, relation: 'worked_on_by', object, named: [], text: `Finished: ${task.title}` });
    }
  }
  const source = { origin: 'task', authorId: task.authorId } as const;
  await keepDerived(change, { task, text: task.body, source, replaces: {} }, derived);
}

/** A comment is talk, but for a sentence that says that it is a decision. */
export async function learnFromComment(change: Change, task: Task, { body, authorId }: Comment): Promise<void> {
  if (!sentencesOf(body).some(isDecision)) return;
  const name = nameInTitle(task.title);
  const about = (await featureOf(change, task)).feature ?? (name ? ({ kind: 'decision', name } as const) : null);
  const derived = derive(body, about, await namesIn(change, task.teamId, body), isDecision);
  await keepDerived(change, { task, text: body, source: { origin: 'comment', authorId } }, derived);
}
