import { Fault } from '../../domain/errors.js';
import type { Issues } from '../../integrations/git/forges/forge.js';
import { openProvider } from '../../integrations/git/index.js';
import { openJiraIssues, placeOfProject } from '../../integrations/sources/jira/tracker.js';
import type { Settings } from '../../settings.js';
import { remoteOf } from '../../store/repositories/repositories.js';
import type { Tracker } from '../../store/repositories/trackers.js';
import type { Scope } from '../../store/scope.js';
import { sourceContext } from '../../store/sources/context.js';

export async function openIssues(
  scope: Scope,
  settings: Settings,
  tracker: Tracker,
  signal: AbortSignal,
): Promise<Issues> {
  const { repository, connection, project, issueType, place, publicOnly } = tracker;
  if (repository) return openProvider(settings, await remoteOf(scope, repository), signal).forge();
  const jira = connection && project && issueType && { config: connection.config, project, issueType, publicOnly };
  // What was approved for one site must not go to another.
  if (!jira || placeOfProject(jira) !== place)
    throw new Fault('conflict', "Jira is now connected to another site. Choose the team's tracker again.");
  return openJiraIssues(jira, await sourceContext(scope, connection, { signal }));
}
