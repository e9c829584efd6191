import { randomUUID } from 'node:crypto';
import type { GitHost, GitOutline, GitSecrets } from '../../domain/skills/repository.js';
import { resolveAlerts } from '../actions/alerts.js';
import { type AuditEntry, inChange } from '../audit/change.js';
import type { Database } from '../database.js';
import type { SkillRepository } from '../generated/client.js';
import { findGitOutline, openGitSecrets, replaceGitSecrets } from '../git-secrets.js';
import { lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';

export interface RepositorySetup {
  host: GitHost;
  url: string | null;
  branch: string;
  folder: string;
}

export const EMBEDDED: RepositorySetup = { host: 'embedded', url: null, branch: 'main', folder: '' };

export const NO_REST = { overLimit: null, fetchAfter: null };

const placeOf = (organizationId: string): { organizationId: string; name: string } => ({
  organizationId,
  name: 'git/skills',
});

function targetOf({ id, url }: Pick<SkillRepository, 'id' | 'url'>): AuditEntry['target'] {
  return { type: 'skill_repository', id, name: url ?? 'The embedded repository' };
}

export function findRepository({ db, organizationId }: Reader): Promise<SkillRepository | null> {
  return db.skillRepository.findUnique({ where: { organizationId } });
}

/** A webhook names no organization, so this one query crosses them. */
export function findHooked(db: Database, id: string): Promise<SkillRepository | null> {
  return db.skillRepository.findUnique({ where: { id } });
}

export async function noteHeard(db: Database, id: string): Promise<void> {
  await db.skillRepository.updateMany({ where: { id }, data: { heardAt: new Date() } });
}

/** A person who asks for a sync gets a fetch, even of a commit that was over a limit. False if there is no repository. */
export function allowFetch(scope: Scope): Promise<boolean> {
  return inChange(scope, async ({ db, organizationId, audit }) => {
    const [repository] = await db.skillRepository.updateManyAndReturn({ where: { organizationId }, data: NO_REST });
    if (repository) audit({ action: 'skill_repository.sync_requested', target: targetOf(repository) });
    return repository !== undefined;
  });
}

/** With the secrets that were given for this very address, if any were. */
export async function withSecrets<Place extends { organizationId: string; url: string | null }>(
  { db, keyring }: Pick<Scope, 'db' | 'keyring'>,
  repository: Place,
): Promise<Place & { secrets: GitSecrets | undefined }> {
  const secrets = await openGitSecrets(db, keyring, placeOf(repository.organizationId), repository.url);
  return { ...repository, secrets };
}

export function outlineOfSkills(
  { db, keyring }: Pick<Scope, 'db' | 'keyring'>,
  { organizationId, url }: SkillRepository,
): Promise<GitOutline | undefined> {
  return findGitOutline(db, keyring, placeOf(organizationId), url);
}

/** Takes the embedded repository, unless the organization has one already. */
export async function adoptEmbedded({ db, organizationId }: Reader): Promise<SkillRepository> {
  await db.skillRepository.createMany({ data: { organizationId, ...EMBEDDED }, skipDuplicates: true });
  return db.skillRepository.findUniqueOrThrow({ where: { organizationId } });
}

/** The skills stay as they are until the new repository has been read. */
export function saveRepository(scope: Scope, setup: RepositorySetup, secrets?: GitSecrets): Promise<void> {
  const { organizationId } = scope;
  return inChange(scope, async (change) => {
    const { db, audit } = change;
    await lockOrganization(db, organizationId);
    const was = await findRepository(change);
    const moved = was?.url !== setup.url && { id: randomUUID(), heardAt: null };
    const update = { ...setup, ...moved, ...NO_REST, head: null, checkedAt: null, problem: null, skipped: [] };
    const { id } = await db.skillRepository.upsert({
      where: { organizationId },
      create: { organizationId, ...setup },
      update,
    });
    await replaceGitSecrets(db, scope.keyring, placeOf(organizationId), secrets);
    await resolveAlerts(change, { kind: 'skills_unread' });
    audit({
      action: 'skill_repository.changed',
      target: targetOf({ id, url: setup.url }),
      before: was && { host: was.host, url: was.url, branch: was.branch, folder: was.folder },
      after: { ...setup },
    });
  });
}
