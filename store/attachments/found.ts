import type { FoundAttachment, FoundAttachments } from '../../domain/attachments/found.js';
import { visibleLine } from '../../domain/attachments/text.js';
import type { IsoDate } from '../../domain/calendar.js';
import { inChange } from '../audit/change.js';
import { hashOf } from '../blobs.js';
import type { Attachment } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { entryOf, FORGOTTEN, hexOf, type StoredFile, withoutBytes } from './files.js';

/** One employee, reading one connection in one run. */
export interface Finder {
  teamId: string;
  employeeId: string;
  source: string;
  revisionId: string;
  date: IsoDate;
}

export type KnownFile = Pick<
  Attachment,
  'id' | 'externalId' | 'employeeId' | 'status' | 'date' | 'attempts' | 'revisionId'
>;

export type Fetched =
  | { status: 'queued'; content: Uint8Array<ArrayBuffer>; dueAt: Date }
  | { status: 'unfetched' | 'skipped'; reason: string }
  | { status: 'deleted' };

/** By the source's id. */
export async function listKnown(
  { db, organizationId }: Reader,
  { teamId, source }: Finder,
): Promise<Map<string, KnownFile>> {
  const rows = await db.attachment.findMany({
    where: { organizationId, teamId, source },
    select: {
      id: true,
      externalId: true,
      employeeId: true,
      status: true,
      date: true,
      attempts: true,
      revisionId: true,
    },
  });
  return new Map(rows.map((row) => [row.externalId, row]));
}

/** A file that is missing from the list counts only if this employee found it: a teammate's scope may differ. */
export async function forgetRemoved(
  scope: Scope,
  finder: Finder,
  known: KnownFile[],
  { found, completeFrom, removed }: FoundAttachments,
): Promise<void> {
  const [listed, deleted] = [new Set(found.map(({ id }) => id)), new Set(removed)];
  const isMissing = ({ externalId, employeeId, date }: KnownFile): boolean =>
    Boolean(completeFrom && date && date >= completeFrom && date <= finder.date) &&
    employeeId === finder.employeeId &&
    !listed.has(externalId);
  // What a person deleted stays deleted, even if it leaves the scope and comes back.
  const gone = known.filter((file) => file.status !== 'deleted' && (deleted.has(file.externalId) || isMissing(file)));
  for (let first = 0; first < gone.length; first += 500)
    await inChange(scope, async ({ db, organizationId, audit }) => {
      const where = { organizationId, id: { in: gone.slice(first, first + 500).map(({ id }) => id) } };
      for (const file of await db.attachment.findMany({ where, ...withoutBytes })) audit(entryOf('removed', file));
      await db.attachment.deleteMany({ where });
    });
}

function provenanceOf({ name, declaredType, declaredBytes, foundIn, link, date }: FoundAttachment) {
  return {
    name: visibleLine(name) || 'Unnamed file',
    declaredType: declaredType && visibleLine(declaredType),
    bytes: declaredBytes !== null && declaredBytes >= 0 && declaredBytes < 2 ** 31 ? Math.round(declaredBytes) : null,
    foundIn: visibleLine(foundIn),
    link: link && /^https?:\/\//.test(link) && URL.canParse(link) ? new URL(link).href : null,
    date,
  };
}

/** Records where a file came from, with what came of fetching it. Undefined if another run has fetched it meanwhile. */
export function recordFetch(
  scope: Scope,
  { teamId, employeeId, source, revisionId }: Finder,
  found: FoundAttachment,
  fetched: Fetched,
): Promise<StoredFile | undefined> {
  return inChange(scope, async ({ db, organizationId, audit }) => {
    const key = { organizationId, teamId, source, externalId: found.id };
    const provenance = { ...provenanceOf(found), employeeId, revisionId };
    const received = 'content' in fetched && { bytes: fetched.content.length, contentHash: hashOf(fetched.content) };
    await db.attachment.createMany({ data: { ...key, ...provenance, status: 'unfetched' }, skipDuplicates: true });
    const [file] = await db.attachment.updateManyAndReturn({
      where: { ...key, status: 'unfetched' },
      data: {
        ...{ ...provenance, reason: null, ...fetched, ...received },
        ...(fetched.status === 'deleted' && FORGOTTEN),
        attempts: received ? 0 : { increment: 1 },
        settledAt: received ? null : new Date(),
      },
      ...withoutBytes,
    });
    const origin = { source, sourceId: found.id };
    if (file && received)
      audit(entryOf('fetched', file, { ...origin, bytes: received.bytes, sha256: hexOf(received.contentHash) }));
    if (file?.status === 'skipped') audit(entryOf('skipped', file, origin));
    return file;
  });
}
