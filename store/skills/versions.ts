import { raiseAlert, resolveAlerts } from '../actions/alerts.js';
import { type Change, inChange } from '../audit/change.js';
import type { Skill, SkillVersion } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';

export type Version = Omit<SkillVersion, 'files'>;

export interface OwnSkill extends Skill {
  newest: Version | undefined;
  live: Version | undefined;
}

/** Removed ones too. */
export async function listOwnSkills({ db, organizationId }: Reader): Promise<OwnSkill[]> {
  // First, so that a skill which is added meanwhile is not listed without its version.
  const skills = await db.skill.findMany({ where: { organizationId }, orderBy: { key: 'asc' } });
  const numbers = await db.skillVersion.groupBy({ by: ['skillId'], where: { organizationId }, _max: { number: true } });
  const newest = numbers.map(({ skillId, _max }) => ({ skillId, number: _max.number ?? 0 }));
  const versions = await db.skillVersion.findMany({
    where: { organizationId, OR: [{ status: 'live' }, ...newest] },
    orderBy: { number: 'desc' },
    omit: { files: true },
  });
  return skills.map((skill) => {
    const own = versions.filter(({ skillId }) => skillId === skill.id);
    return { ...skill, newest: own[0], live: own.find(({ status }) => status === 'live') };
  });
}

export function clearRefusals(change: Change, skillId: string): Promise<number> {
  return resolveAlerts(change, { kind: 'skill_refused', key: { startsWith: `${skillId}/` } });
}

/** This and the next are called with the organization locked. */
export async function makeLive(
  change: Change,
  { key }: Skill,
  { id, skillId, version, commit }: Version,
): Promise<void> {
  const { db, audit } = change;
  await db.skillVersion.updateMany({ where: { skillId, status: 'live' }, data: { status: 'superseded' } });
  await db.skillVersion.update({ where: { id }, data: { status: 'live', liveAt: new Date() } });
  audit({ action: 'skill.published', target: { type: 'skill', id: skillId, name: key }, after: { version, commit } });
}

export async function refuseVersion(
  change: Change,
  { key }: Skill,
  refused: Version,
  problems: string[],
): Promise<void> {
  const { db, audit } = change;
  const { id, skillId, commit, evaluationId } = refused;
  await db.skillVersion.update({ where: { id }, data: { status: 'refused', problems } });
  audit({ action: 'skill.refused', target: { type: 'skill', id: skillId, name: key }, after: { commit } });
  const stays = await db.skillVersion.count({ where: { skillId, status: 'live' } });
  await raiseAlert(change, {
    kind: 'skill_refused',
    key: `${skillId}/${evaluationId ?? id}`,
    title: `The skill ${key} was refused at commit ${commit.slice(0, 7)}`,
    message: [...problems.slice(0, 3), stays ? 'The last good version stays in use.' : 'It is not in use.'].join('\n'),
    tell: 'inbox',
  });
}

/** Git has the change already. This says which account made it. */
export function auditCommit(scope: Scope, key: string, commit: string): Promise<void> {
  return inChange(scope, async ({ audit }) =>
    audit({ action: 'skill.committed', target: { type: 'skill', id: key, name: key }, after: { commit } }),
  );
}
