import { Fault } from '../../domain/errors.js';
import { MOST_REPOSITORIES } from '../../domain/repositories/repository.js';
import { REPOSITORY_TOOLS, specsOf } from '../../domain/repositories/tools.js';
import type { GitOutline, GitSecrets } from '../../domain/skills/repository.js';
import { voidActions } from '../actions/states.js';
import type { Change } from '../audit/change.js';
import { changeBoard } from '../board/lock.js';
import { getUnit } from '../chart/units.js';
import type { Database } from '../database.js';
import type { Prisma, Repository } from '../generated/client.js';
import { findGitOutline, openGitSecrets, replaceGitSecrets } from '../git-secrets.js';
import type { Reader, Scope } from '../scope.js';
import { removeBuiltInServer, saveBuiltInServer } from '../tools/built-in.js';
import { UNFINISHED } from '../tools/rows.js';
import { dropTracker } from './trackers.js';

export const REPOSITORY_SERVER = 'git';

export type NewRepository = Pick<Repository, 'teamId' | 'name' | 'host' | 'url' | 'branch'> & { publicOnly?: boolean };

const placeOf = ({ organizationId, id }: Repository): { organizationId: string; name: string } => ({
  organizationId,
  name: `git/${id}`,
});

export function listRepositories(
  { db, organizationId }: Reader,
  where: Prisma.RepositoryWhereInput = {},
): Promise<Repository[]> {
  return db.repository.findMany({ where: { ...where, organizationId }, orderBy: { name: 'asc' } });
}

export function findTeamRepository({ db, organizationId }: Reader, id: string): Promise<Repository | null> {
  return db.repository.findUnique({ where: { id, organizationId } });
}

export async function getTeamRepository(reader: Reader, id: string): Promise<Repository> {
  const repository = await findTeamRepository(reader, id);
  if (!repository) throw new Fault('not_found', 'There is no such repository. It may have been disconnected.');
  return repository;
}

/** A webhook names no organization, so this one query crosses them. */
export function findHookedRepository(db: Database, id: string): Promise<Repository | null> {
  return db.repository.findUnique({ where: { id } });
}

export async function noteRepositoryHeard(db: Database, id: string): Promise<void> {
  await db.repository.updateMany({ where: { id }, data: { heardAt: new Date() } });
}

/** With its secrets, as `openProvider` takes it. */
export async function remoteOf(
  { db, keyring }: Pick<Scope, 'db' | 'keyring'>,
  repository: Repository,
): Promise<Repository & { secrets: GitSecrets | undefined }> {
  return { ...repository, secrets: await openGitSecrets(db, keyring, placeOf(repository), repository.url) };
}

export function outlineOfRepository(
  { db, keyring }: Pick<Scope, 'db' | 'keyring'>,
  repository: Repository,
): Promise<GitOutline | undefined> {
  return findGitOutline(db, keyring, placeOf(repository), repository.url);
}

function auditRepository({ audit }: Change, what: string, row: Repository, sides: object): void {
  const { id, name, teamId } = row;
  audit({ action: `repository.${what}`, target: { type: 'repository', id, name }, teamId, ...sides });
}

function offerTools(change: Change, { id: ref, name, teamId }: Repository): Promise<string> {
  return saveBuiltInServer(change, { kind: REPOSITORY_SERVER, ref, name, teamId, tools: specsOf(REPOSITORY_TOOLS) });
}

async function refuseTwin(change: Change, { teamId, name, url }: NewRepository, id?: string): Promise<void> {
  const others = await listRepositories(change, { teamId, id: { not: id } });
  if (others.some((other) => other.url === url)) throw new Fault('conflict', 'The team has this repository already.');
  if (others.some((other) => other.name === name))
    throw new Fault('conflict', `The team has a repository named ${name} already. Give this one another name.`);
  if (others.length >= MOST_REPOSITORIES)
    throw new Fault('conflict', `A team can have ${MOST_REPOSITORIES} repositories, and no more.`);
}

export function connectRepository(scope: Scope, wanted: NewRepository, secrets: GitSecrets): Promise<Repository> {
  return changeBoard(scope, async (change) => {
    await getUnit(change, 'team', wanted.teamId);
    await refuseTwin(change, wanted);
    const row = await change.db.repository.create({ data: { ...wanted, organizationId: scope.organizationId } });
    await replaceGitSecrets(change.db, scope.keyring, placeOf(row), secrets);
    await offerTools(change, row);
    auditRepository(change, 'connected', row, { after: { host: row.host, url: row.url, branch: row.branch } });
    return row;
  });
}

export function editRepository(
  scope: Scope,
  id: string,
  edit: Pick<Repository, 'name' | 'branch'>,
  secrets: GitSecrets,
): Promise<Repository> {
  return changeBoard(scope, async (change) => {
    const was = await getTeamRepository(change, id);
    await refuseTwin(change, { ...was, ...edit }, id);
    const row = await change.db.repository.update({ where: { id }, data: edit });
    await replaceGitSecrets(change.db, scope.keyring, placeOf(row), secrets);
    const serverId = await offerTools(change, row);
    // It is where a pull request leads, and no call's arguments say so.
    if (row.branch !== was.branch)
      await voidActions(change, { tool: { serverId }, ...UNFINISHED }, "The repository's main branch has changed.");
    auditRepository(change, 'updated', row, { before: { name: was.name, branch: was.branch }, after: edit });
    return row;
  });
}

export function disconnectRepository(scope: Scope, id: string): Promise<void> {
  return changeBoard(scope, async (change) => {
    const row = await getTeamRepository(change, id);
    await removeBuiltInServer(change, REPOSITORY_SERVER, id);
    await dropTracker(change, { repositoryId: id });
    await change.db.repository.delete({ where: { id } });
    await replaceGitSecrets(change.db, scope.keyring, placeOf(row), undefined);
    auditRepository(change, 'disconnected', row, { before: { host: row.host, url: row.url, branch: row.branch } });
  });
}
