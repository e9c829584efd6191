import { setImmediate } from 'node:timers/promises';
import type { TextPart } from '../../domain/attachments/text.js';
import { searchWords } from '../../domain/attachments/words.js';
import { inChange } from '../audit/change.js';
import type { Attachment } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';
import { entryOf, type StoredFile, withoutBytes } from './files.js';

const PASSAGES_AT_ONCE = 200;

export interface Outcome {
  status: 'extracted' | 'skipped';
  reason: string | null;
  kind?: string | null;
  sandboxLacks?: string[];
  passages?: TextPart[];
  /** Earlier than now for a file that has been skipped before, so that Data Quality does not name it again. */
  settledAt?: Date | null;
}

export async function hasDueFiles({ db, organizationId }: Reader): Promise<boolean> {
  return (await db.attachment.count({ where: { organizationId, dueAt: { lte: new Date() } }, take: 1 })) > 0;
}

/** The attempt is counted first, so that a file that kills its worker cannot hold up the queue for ever. */
export async function takeNextFile({ db, organizationId }: Reader): Promise<Attachment | undefined> {
  const where = { organizationId, dueAt: { lte: new Date() } };
  while (true) {
    const next = await db.attachment.findFirst({ where, orderBy: { dueAt: 'asc' }, select: { id: true } });
    if (!next) return undefined;
    const data = { attempts: { increment: 1 } };
    const [file] = await db.attachment.updateManyAndReturn({ where: { ...where, ...next }, data });
    if (file) return file;
  }
}

/** The outcome of the same bytes in the same team. A skip carries over only to a found file of the same label. */
export async function outcomeOfTwin({ db, organizationId }: Reader, file: StoredFile): Promise<Outcome | null> {
  const { teamId, contentHash, name, declaredType, foundIn } = file;
  const skipped = foundIn === null ? [] : [{ status: 'skipped' as const, name, declaredType }];
  const twin = await db.attachment.findFirst({
    where: { organizationId, teamId, contentHash, OR: [{ status: 'extracted' }, ...skipped] },
    orderBy: [{ status: 'asc' }, { id: 'asc' }],
    include: { passages: { orderBy: { position: 'asc' } } },
    ...withoutBytes,
  });
  if (!twin) return null;
  const { reason, kind, sandboxLacks, passages, settledAt } = twin;
  if (twin.status === 'skipped') return { status: 'skipped', reason, kind, settledAt };
  // None are left if it was deleted just now.
  return passages.length > 0 ? { status: 'extracted', reason, kind, sandboxLacks, passages, settledAt } : null;
}

async function insertPassages({ db, organizationId }: Reader, file: StoredFile, passages: TextPart[]): Promise<void> {
  const name = searchWords(file.name).join(' ');
  for (let first = 0; first < passages.length; first += PASSAGES_AT_ONCE) {
    const rows = passages.slice(first, first + PASSAGES_AT_ONCE).map(({ page, sheet, scanned, text }, index) => ({
      ...{ position: first + index, page, sheet, scanned, text },
      words: searchWords(`${sheet ?? ''} ${text}`).join(' '),
    }));
    await db.$executeRaw`
      INSERT INTO "Passage" ("organizationId", "attachmentId", position, page, sheet, scanned, text, hash, search)
      SELECT ${organizationId}::uuid, ${file.id}::uuid, position, page, sheet, scanned, text,
        encode(sha256(convert_to(text, 'UTF8')), 'hex'),
        setweight(to_tsvector('english', words), 'B') || to_tsvector('english', ${name})
      FROM json_to_recordset(${JSON.stringify(rows)}::json)
        AS given(position int, page int, sheet text, scanned boolean, text text, words text)`;
    await setImmediate();
  }
}

/** The text and its audit entry commit together, and the bytes go. It does nothing to a file that is settled or deleted. */
export function settleFile(scope: Scope, file: StoredFile, { passages = [], ...outcome }: Outcome): Promise<void> {
  return inChange(scope, async (change) => {
    const { count } = await change.db.attachment.updateMany({
      where: { id: file.id, organizationId: change.organizationId, status: 'queued' },
      data: { settledAt: new Date(), ...outcome, content: null, dueAt: null },
    });
    if (count === 0) return;
    await insertPassages(change, file, passages);
    // The reason stays out, since a parser's may quote the file.
    change.audit(entryOf(outcome.status, file, passages.length > 0 ? { passages: passages.length } : undefined));
  });
}
