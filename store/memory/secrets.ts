import { secretWordsIn } from '../../domain/memory/secrets.js';
import { wordsToEcho } from '../../domain/redaction/vault.js';
import { hashOf } from '../blobs.js';
import type { Task } from '../generated/client.js';
import type { Reader } from '../scope.js';

const MOST_COMMENTS = 100;

/** Those that a text gives away, and those that its writer had before them: the task, its parent and their comments. */
export async function secretsAround({ db }: Reader, task: Task, text: string): Promise<Set<string>> {
  const parent = task.parentId ? await db.task.findUnique({ where: { id: task.parentId } }) : null;
  const tasks = parent ? [task, parent] : [task];
  const comments = await db.comment.findMany({
    where: { taskId: { in: tasks.map(({ id }) => id) }, kind: { not: 'note' } },
    orderBy: { id: 'desc' },
    take: MOST_COMMENTS,
  });
  const texts = [text, ...tasks.flatMap(({ title, body }) => [title, body]), ...comments.map(({ body }) => body)];
  return secretWordsIn(texts.join('\n'));
}

/** Has every later run mask the secrets of `sources` that memory keeps, even where it keeps them without their label. */
export async function echoSecrets(
  { db, organizationId }: Reader,
  sources: (string | null | undefined)[],
  kept: string[],
): Promise<void> {
  const secrets = secretWordsIn(sources.join('\n'));
  const repeated = new Set(wordsToEcho(kept.join('\n')).filter((word) => secrets.has(word)));
  // In one order, as a run records its own, or the two could deadlock.
  const data = [...repeated]
    .map(hashOf)
    .sort()
    .map((hash) => ({ organizationId, hash, label: 'SECRET' }));
  if (data.length > 0) await db.echo.createMany({ data, skipDuplicates: true });
}
