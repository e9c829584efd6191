import type { RunEntry } from '../../domain/agent/transcript.js';
import type { Prisma } from '../generated/client.js';
import type { Reader } from '../scope.js';

/** The oldest first. */
export async function listEntries({ db, organizationId }: Reader, revisionId: string): Promise<RunEntry[]> {
  const rows = await db.runEntry.findMany({ where: { organizationId, revisionId }, orderBy: { position: 'asc' } });
  return rows.map(({ content }) => JSON.parse(content));
}

export async function getEntry(
  { db, organizationId }: Reader,
  revisionId: string,
  step: string,
): Promise<RunEntry | null> {
  const row = await db.runEntry.findUnique({ where: { organizationId, revisionId_step: { revisionId, step } } });
  return row && JSON.parse(row.content);
}

/** The first attempt to get this far stands, so every later step reads the same thing. */
export async function addEntry({ db, organizationId }: Reader, revisionId: string, entry: RunEntry): Promise<void> {
  const data: Prisma.RunEntryCreateManyInput = {
    organizationId,
    revisionId,
    step: entry.step,
    content: JSON.stringify(entry),
  };
  await db.runEntry.createMany({ data, skipDuplicates: true });
}
