import { Fault } from '../../domain/errors.js';
import { type AuditEntry, inChange } from '../audit/change.js';
import type { Attachment, Prisma } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { pruneVectors } from '../search/embeddings.js';

/** Stands for the connection of a file that a person gave. */
export const UPLOADED = '';

/** An attachment without its bytes. */
export type StoredFile = Omit<Attachment, 'content'>;
export const withoutBytes = { omit: { content: true } } as const;

/** An entry can never be erased, so it names a found file by its ids and hash, and not in a stranger's words. */
export function entryOf(action: string, { id, teamId, source, name }: StoredFile, after?: object): AuditEntry {
  const target = { type: 'attachment', id, name: source === UPLOADED ? name : `A file from ${source}` };
  return { action: `attachment.${action}`, target, teamId, after };
}

export function listFiles(
  { db, organizationId }: Reader,
  where: Prisma.AttachmentWhereInput,
  take: number,
): Promise<StoredFile[]> {
  return db.attachment.findMany({
    where: { organizationId, AND: [where, { status: { not: 'deleted' } }] },
    orderBy: { id: 'desc' },
    take,
    ...withoutBytes,
  });
}

export async function findFile(reader: Reader, id: string): Promise<StoredFile | undefined> {
  return (await listFiles(reader, { id }, 1))[0];
}

/** What the sandbox lacked when one of these files was last parsed. Null if none has been. */
export async function lastSandboxLacks(
  { db, organizationId }: Reader,
  where: Prisma.AttachmentWhereInput,
): Promise<string[] | null> {
  const last = await db.attachment.findFirst({
    where: { ...where, organizationId, status: 'extracted' },
    orderBy: { settledAt: 'desc' },
    select: { sandboxLacks: true },
  });
  return last?.sandboxLacks ?? null;
}

/** All that a found file's row holds once it has been deleted. */
export const FORGOTTEN = {
  status: 'deleted',
  name: '',
  foundIn: null,
  link: null,
  reason: null,
  content: null,
  contentHash: null,
  dueAt: null,
} as const;

async function lockFile({ db, organizationId }: Reader, id: string): Promise<StoredFile> {
  await db.$queryRaw`SELECT 1 FROM "Attachment" WHERE id = ${id}::uuid AND "organizationId" = ${organizationId}::uuid FOR UPDATE`;
  const file = await findFile({ db, organizationId }, id);
  if (!file) throw new Fault('not_found', 'That file has been deleted.');
  return file;
}

export function deleteFile(scope: Scope, id: string): Promise<void> {
  return inChange(scope, async (change) => {
    const { db, audit } = change;
    const file = await lockFile(change, id);
    await db.passage.deleteMany({ where: { attachmentId: id } });
    await pruneVectors(change);
    if (file.source === UPLOADED) await db.attachment.deleteMany({ where: { id } });
    else await db.attachment.updateMany({ where: { id }, data: FORGOTTEN });
    audit(entryOf('deleted', file));
  });
}

/** Has the next run fetch a skipped file again, as after a source has been given the permission that it lacked. */
export function refetchFile(scope: Scope, id: string): Promise<void> {
  return inChange(scope, async (change) => {
    const file = await lockFile(change, id);
    if (file.status !== 'skipped' || file.source === UPLOADED)
      throw new Fault('conflict', 'Only a skipped file from a source can be fetched again. Upload any other again.');
    const data = { status: 'unfetched', attempts: 0, reason: null, contentHash: null, settledAt: null } as const;
    await change.db.attachment.updateMany({ where: { id }, data });
    change.audit(entryOf('retried', file));
  });
}

/** A content hash as `sha256sum` prints it, so that a person can check a file against the log. */
export function hexOf(hash: string): string {
  return Buffer.from(hash, 'base64url').toString('hex');
}
