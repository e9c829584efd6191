import { validate } from 'uuid';
import type { Pack } from '../domain/employee/pack.js';
import type { Reader } from './scope.js';

export interface VersionRecord {
  number: number;
  /** A person's name; null where Cadre or a command made it. */
  author: string | null;
  builtin: boolean;
  createdAt: Date;
  files: Pack;
  previousFiles: Pack | null;
}

/** A version's author is a person's id, or else the kind of actor, such as the command. */
export const isByPerson = ({ author }: { author: string }): boolean => validate(author);

/** The newest first, from the one below `before`. */
export async function listVersions(
  { db, organizationId }: Reader,
  employeeId: string,
  before: number | undefined,
  take: number,
): Promise<VersionRecord[]> {
  const rows = await db.employeeVersion.findMany({
    where: { organizationId, employeeId, number: { lt: before } },
    orderBy: { number: 'desc' },
    take: take + 1,
  });
  const userIds = rows.filter(isByPerson).map(({ author }) => author);
  const users = await db.user.findMany({ where: { id: { in: userIds } }, select: { id: true, name: true } });
  return rows.slice(0, take).map(({ number, author, origin, createdAt, files }, index) => ({
    number,
    author: users.find(({ id }) => id === author)?.name ?? null,
    builtin: origin === 'builtin',
    createdAt,
    files: files as Pack,
    previousFiles: (rows[index + 1]?.files as Pack | undefined) ?? null,
  }));
}
