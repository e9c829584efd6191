import { Prisma } from '../generated/client.js';

/** The tasks that have a lesson, as texts to embed. The key holds the version, so a task that changes is embedded anew. */
export const REMEMBERED_TASKS: Prisma.Sql = Prisma.sql`
  SELECT "organizationId", "teamId", 'task/' || id || '/' || version AS hash, NULL AS path, title || E'\\n' || body AS text
  FROM "Task" task WHERE EXISTS (SELECT FROM "Lesson" WHERE "taskId" = task.id AND "forgottenAt" IS NULL)`;
