import { Fault } from '../../domain/errors.js';
import { signed } from '../../domain/repositories/marks.js';
import { TRACKER_TOOLS } from '../../domain/repositories/tools.js';
import type { ToolServer } from '../../domain/tools/server.js';
import type { Made } from '../../integrations/git/forges/forge.js';
import type { Settings } from '../../settings.js';
import { getTask } from '../../store/board/rows.js';
import { linkTask, listTaskLinks } from '../../store/repositories/task-links.js';
import { findTracker } from '../../store/repositories/trackers.js';
import type { Scope } from '../../store/scope.js';
import { openIssues } from './open-issues.js';
import { told, type Writes, writeOnce } from './write-once.js';

export async function openTrackerTools(scope: Scope, settings: Settings, id: string): Promise<ToolServer> {
  const tracker = await findTracker(scope, { id });
  if (!tracker) throw new Fault('not_found', 'The team no longer has that tracker.');
  const { place } = tracker;

  const writes: Writes<typeof TRACKER_TOOLS> = {
    // The mark is the task's and not the action's, so a task has one issue however often it is proposed.
    async publish_story({ title, body }, { taskId }, signal) {
      if (!taskId) throw new Fault('invalid', 'Only a task can be published.');
      const { createdAt } = await getTask(scope, taskId);
      const issues = await openIssues(scope, settings, tracker, signal);
      const [known] = await listTaskLinks(scope, { taskId, kind: 'issue', place });
      return told<Made>({
        find: async () => (known ? { id: known.externalId, url: known.url } : issues.findIssue(taskId, createdAt)),
        make: () => issues.createIssue({ title, body: signed(body, taskId) }),
        async tell({ id: externalId, url }) {
          // It may have been closed between a crash and this moment.
          await linkTask(scope, taskId, { kind: 'issue', place, externalId, url, openAt: createdAt });
          return { text: `Published as issue ${externalId}: ${url}`, providerId: url };
        },
      });
    },
  };
  return writeOnce(scope, TRACKER_TOOLS, writes, false);
}
