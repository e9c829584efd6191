import { briefKey } from '../../domain/actions/briefs.js';
import type { ProseDraft } from '../../domain/prose/report.js';
import type { Prisma } from '../generated/client.js';
import type { Scope } from '../scope.js';
import { type Revision, writeRevision } from './revisions.js';

export function draftsOf({ drafts }: Pick<Revision, 'drafts'>): ProseDraft[] {
  return drafts as unknown as ProseDraft[];
}

export function saveDrafts(
  scope: Scope,
  id: string,
  drafts: ProseDraft[],
  more: Partial<Pick<Revision, 'report' | 'writer' | 'problems'>> = {},
): Promise<void> {
  return writeRevision(scope, id, { ...more, drafts: drafts as unknown as Prisma.InputJsonObject[] });
}

/** What a person asked for when they sent the day's brief back, until a new one has been proposed. */
export async function findSendBack(
  { db, organizationId }: Scope,
  { run }: Revision,
): Promise<{ note: string | null } | null> {
  const brief = await db.action.findFirst({
    where: { organizationId, type: 'brief', key: briefKey(run.employeeId, run.date) },
    orderBy: { attempt: 'desc' },
    select: { status: true, note: true },
  });
  return brief?.status === 'sent_back' ? brief : null;
}

/** Lets the writing and the gate run again for draft `number`, unless it has been written: a retry must not undo it. */
export async function reopenWriting({ db, organizationId }: Scope, revisionId: string, number: number): Promise<void> {
  await db.$executeRaw`
    UPDATE "RunStep" SET proceed = NULL FROM "RunRevision" revision
    WHERE revision.id = "revisionId" AND revision.id = ${revisionId}::uuid
      AND revision."organizationId" = ${organizationId}::uuid AND revision."finishedAt" IS NULL
      AND revision.writer = 'model' AND cardinality(revision.drafts) < ${number}
      AND name IN ('generateReport', 'groundingGate')`;
}
