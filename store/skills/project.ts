import { Fault } from '../../domain/errors.js';
import type { Opened } from '../../domain/skills/open-folder.js';
import { raiseAlert, resolveAlerts } from '../actions/alerts.js';
import { type Change, inChange } from '../audit/change.js';
import type { SkillRepository } from '../generated/client.js';
import { lockOrganization } from '../organizations.js';
import type { Scope } from '../scope.js';
import { NO_REST } from './repository.js';
import { clearRefusals, listOwnSkills, makeLive, type OwnSkill, refuseVersion } from './versions.js';

export interface Found extends Opened {
  id: string;
  path: string;
  hash: string;
  commit: { id: string; author: string; message: string };
}

/** The row as it was read before the fetch. It matches no longer once another sync or a person has changed it. */
function unchanged({
  id,
  branch,
  folder,
  head,
}: SkillRepository): Pick<SkillRepository, 'id' | 'branch' | 'folder' | 'head'> {
  return { id, branch, folder, head };
}

async function locked<T>(scope: Scope, was: SkillRepository, work: (change: Change) => Promise<T>): Promise<T> {
  return inChange(scope, async (change) => {
    await lockOrganization(change.db, scope.organizationId);
    if (await change.db.skillRepository.count({ where: unchanged(was) })) return work(change);
    throw new Fault('unavailable', 'The repository changed while it was being read.');
  });
}

/** Does nothing for content that is recorded already, so a sync that was cut off can begin again. */
export function recordVersion(scope: Scope, was: SkillRepository, found: Found): Promise<void> {
  const { id: key, path, hash, files, problems, warnings } = found;
  const { id: commit, author, message } = found.commit;
  return locked(scope, was, async (change) => {
    const { db, organizationId } = change;
    const where = { organizationId_key: { organizationId, key } };
    const before = await db.skill.findUnique({ where });
    const skill = await db.skill.upsert({
      where,
      create: { organizationId, key, path },
      update: { path, removedAt: null },
    });
    const skillId = skill.id;
    const newest = await db.skillVersion.findFirst({
      where: { skillId },
      orderBy: { number: 'desc' },
      omit: { files: true },
    });
    if (newest?.hash === hash && !before?.removedAt) return;

    await db.skillVersion.updateMany({ where: { skillId, status: 'testing' }, data: { status: 'superseded' } });
    await db.skillRepository.update({ where: { id: was.id }, data: { checkedAt: null } });
    await clearRefusals(change, skillId);
    const number = (newest?.number ?? 0) + 1;
    const version = await db.skillVersion.create({
      data: {
        ...{ organizationId, skillId, number, hash, files, warnings, commit, author, message },
        version: found.skill?.version,
        status: 'testing',
      },
    });
    if (!found.skill) await refuseVersion(change, skill, version, problems);
    // A revert to what is in use has nothing left to prove.
    else if (await db.skillVersion.count({ where: { skillId, status: 'live', hash } }))
      await makeLive(change, skill, version);
  });
}

async function remove(change: Change, { id, key }: OwnSkill, commit: string | null): Promise<void> {
  const { db, audit } = change;
  await db.skill.update({ where: { id }, data: { removedAt: new Date() } });
  await db.skillVersion.updateMany({
    where: { skillId: id, status: { in: ['live', 'testing'] } },
    data: { status: 'superseded' },
  });
  await clearRefusals(change, id);
  audit({ action: 'skill.removed', target: { type: 'skill', id, name: key }, after: { commit } });
}

/** The last step, so that `head` moves only once all of its skills are recorded. */
export function recordHead(
  scope: Scope,
  was: SkillRepository,
  { head, ids, skipped }: { head: string | null; ids: string[]; skipped: string[] },
): Promise<void> {
  return locked(scope, was, async (change) => {
    for (const skill of await listOwnSkills(change))
      if (!skill.removedAt && !ids.includes(skill.key)) await remove(change, skill, head);
    await change.db.skillRepository.update({ where: { id: was.id }, data: { head, skipped: skipped.slice(0, 50) } });
  });
}

/** How a look at the repository went. A fault that may pass by itself raises no alert until it is seen twice. */
export function recordCheck(
  scope: Scope,
  was: SkillRepository,
  fault: Fault | null,
  rest: Pick<SkillRepository, 'overLimit' | 'fetchAfter'> = NO_REST,
): Promise<void> {
  return inChange(scope, async (change) => {
    const { db, organizationId } = change;
    const data = { problem: fault?.message ?? null, checkedAt: new Date(), ...rest };
    const { count } = await db.skillRepository.updateMany({
      where: { id: was.id, branch: was.branch, folder: was.folder },
      data,
    });
    if (count === 0) return;
    if (!fault) return void (await resolveAlerts(change, { kind: 'skills_unread' }));
    if (fault.kind === 'unavailable' && !was.problem) return;
    if (await db.alert.count({ where: { organizationId, kind: 'skills_unread', resolvedAt: null } })) return;
    await raiseAlert(change, {
      kind: 'skills_unread',
      key: `${was.id}/${was.head}/${new Date().toISOString().slice(0, 10)}`,
      title: 'The skills repository cannot be read',
      message: `${fault.message} The skills stay as they were.`,
      tell: 'inbox',
    });
  });
}
