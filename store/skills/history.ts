import type { SkillFiles } from '../../domain/skills/skill.js';
import type { Reader } from '../scope.js';
import type { Version } from './versions.js';

export function listSkillVersions(
  { db, organizationId }: Reader,
  key: string,
  before: number | undefined,
  take: number,
): Promise<Version[]> {
  return db.skillVersion.findMany({
    where: { organizationId, skill: { key }, number: { lt: before } },
    omit: { files: true },
    orderBy: { number: 'desc' },
    take,
  });
}

export async function findSkillVersion(
  { db, organizationId }: Reader,
  key: string,
  number: number,
): Promise<(Version & { files: SkillFiles }) | null> {
  const row = await db.skillVersion.findFirst({ where: { organizationId, skill: { key }, number } });
  return row && { ...row, files: row.files as SkillFiles };
}
