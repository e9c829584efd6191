import { readSkillFolder } from '../../domain/skills/read-skill.js';
import type { Skill, SkillFiles } from '../../domain/skills/skill.js';
import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** The live version of a skill that its organization has marked public. */
export interface Offer {
  id: string;
  versionId: string;
  source: { id: string; name: string };
  skill: Skill;
  files: SkillFiles;
}

const MOST_CACHED_VERSIONS = 2000;

/** A version's files never change. Null for a private one, of which nothing is kept. */
const offered = new Map<string, Pick<Offer, 'skill' | 'files'> | null>();

/** The one query that reads skills across organizations. Nothing of a private skill leaves it. */
export async function listOffers(
  { db }: Pick<Reader, 'db'>,
  where: Prisma.SkillVersionWhereInput = {},
): Promise<Offer[]> {
  const versions = await db.skillVersion.findMany({
    where: { ...where, status: 'live' },
    select: { id: true, skill: { select: { key: true, organization: { select: { id: true, name: true } } } } },
    orderBy: { id: 'asc' },
  });
  const offers: Offer[] = [];
  for (const { id: versionId, skill: row } of versions) {
    let found = offered.get(versionId);
    if (found === undefined) {
      const files = (await db.skillVersion.findUniqueOrThrow({ where: { id: versionId } })).files as SkillFiles;
      const { skill } = readSkillFolder(row.key, files);
      found = skill.visibility === 'public' ? { skill, files } : null;
      if (offered.size >= MOST_CACHED_VERSIONS) offered.clear();
      offered.set(versionId, found);
    }
    if (found) offers.push({ ...found, id: row.key, versionId, source: row.organization });
  }
  return offers;
}
