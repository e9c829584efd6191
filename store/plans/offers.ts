import type { Skill, SkillFiles } from '../../domain/skills/skill.js';
import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { parseVersion } from '../skills/parsed.js';

/** The live version of a skill that its organization has marked public. */
export interface Offer {
  id: string;
  versionId: string;
  source: { id: string; name: string };
  skill: Skill;
  files: SkillFiles;
}

/** The one query that reads skills across organizations. Nothing of a private skill leaves it. */
export async function listOffers(
  { db }: Pick<Reader, 'db'>,
  where: Prisma.SkillVersionWhereInput = {},
): Promise<Offer[]> {
  const versions = await db.skillVersion.findMany({
    where: { ...where, status: 'live' },
    select: { id: true, skill: { select: { organization: { select: { id: true, name: true } } } } },
    orderBy: { id: 'asc' },
  });
  const offers: Offer[] = [];
  for (const { id: versionId, skill: row } of versions) {
    const { id, skill, files } = await parseVersion({ db }, versionId);
    if (skill.visibility === 'public') offers.push({ id, skill, files, versionId, source: row.organization });
  }
  return offers;
}
