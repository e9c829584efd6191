import { type GivenSecrets, mergeSecrets } from '../../domain/skills/repository.js';
import { openProvider } from '../../integrations/git/index.js';
import { type JiraProject, openJiraIssues } from '../../integrations/sources/jira/tracker.js';
import type { Settings } from '../../settings.js';
import { editRepository, getTeamRepository, remoteOf } from '../../store/repositories/repositories.js';
import type { Scope } from '../../store/scope.js';
import { sourceContext } from '../../store/sources/context.js';
import { getLink } from '../../store/sources/links.js';

interface Edit extends GivenSecrets {
  id: string;
  name?: string | undefined;
  branch?: string | undefined;
}

/** It is tried first, with the stored secrets in the place of those that are left out. */
export async function changeRepository(scope: Scope, settings: Settings, edit: Edit): Promise<void> {
  const was = await remoteOf(scope, await getTeamRepository(scope, edit.id));
  const { name = was.name, branch = was.branch } = edit;
  const secrets = mergeSecrets(was.url, edit, was.secrets);
  await openProvider(settings, { ...was, secrets }).head(branch);
  await editRepository(scope, was.id, { name, branch }, secrets);
}

/** Whether a repository's issues can be reached. */
export async function checkForge(scope: Scope, settings: Settings, { id }: { id: string }): Promise<void> {
  const remote = await remoteOf(scope, await getTeamRepository(scope, id));
  await openProvider(settings, remote).forge().check();
}

export async function checkJiraProject(
  scope: Scope,
  _: Settings,
  { source, ...project }: Omit<JiraProject, 'config'> & { source: string },
): Promise<void> {
  const { connection } = await getLink(scope, source);
  await openJiraIssues({ ...project, config: connection.config }, await sourceContext(scope, connection)).check();
}
