import { ATTACHMENT_LIMITS } from '../../domain/attachments/limits.js';
import { Fault } from '../../domain/errors.js';
import { inChange } from '../audit/change.js';
import { hashOf } from '../blobs.js';
import type { Scope } from '../scope.js';
import { entryOf, hexOf, type StoredFile, UPLOADED, withoutBytes } from './files.js';

export interface Upload {
  teamId: string;
  employeeId: string;
  name: string;
  declaredType: string | null;
  content: Uint8Array<ArrayBuffer>;
}

/** The same file under the same name is stored once. If it was skipped, it gets another try. */
export function queueUpload(scope: Scope, upload: Upload): Promise<StoredFile> {
  const { teamId, name, content } = upload;
  const contentHash = hashOf(content);
  const key = { teamId, source: UPLOADED, externalId: hashOf(`${contentHash}/${name}`) };

  return inChange(scope, async ({ db, organizationId, audit }) => {
    await db.$queryRaw`SELECT 1 FROM "Team" WHERE id = ${teamId}::uuid FOR NO KEY UPDATE`;
    const where = { teamId_source_externalId: key };
    const known = await db.attachment.findUnique({ where, ...withoutBytes });
    if (known && known.status !== 'skipped') return known;
    const { queuedUploads } = ATTACHMENT_LIMITS;
    if ((await db.attachment.count({ where: { teamId, source: UPLOADED, status: 'queued' } })) >= queuedUploads)
      throw new Fault('conflict', `${queuedUploads} files are waiting to be read. Upload more when they have been.`);

    const queued = { status: 'queued', dueAt: new Date(), attempts: 0, reason: null, settledAt: null } as const;
    const data = { ...upload, ...queued, contentHash, bytes: content.length };
    const create = { ...data, ...key, organizationId };
    const file = await db.attachment.upsert({ where, create, update: data, ...withoutBytes });
    audit(entryOf('uploaded', file, { bytes: content.length, sha256: hexOf(contentHash) }));
    return file;
  });
}
