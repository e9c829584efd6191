import { v7 } from 'uuid';
import { type Person, requirePhrase, standInFor, WITHDRAWN } from '../../domain/care/erasure.js';
import { replacerOf } from '../../domain/care/traces.js';
import { Fault } from '../../domain/errors.js';
import { REPLAY_TIMEOUT_MS } from '../../domain/replay/replay.js';
import { moveDelivery } from '../actions/deliveries.js';
import { voidActions } from '../actions/states.js';
import { type Change, changeAcross } from '../audit/change.js';
import { lockBoards } from '../board/lock.js';
import { EXPORTS_CONNECTION } from '../connections.js';
import { lockOrganization } from '../organizations.js';
import { forgetPlaceholders } from '../people/assistants.js';
import { anonymously, closeAccount, eraseMember } from '../people/erasure.js';
import { lockAdmins } from '../people/setup.js';
import type { Reader, Scope } from '../scope.js';
import { pruneVectors } from '../search/embeddings.js';
import { dropAddresses, forgetNames, renameSubjects } from './erase-names.js';
import { detectorOf, type Findings, identify, survey, uploadsInUse } from './find-person.js';
import { rewriteBlobs } from './rewrite-blobs.js';
import { BUSY, rewriteRows } from './rewrite-rows.js';
import { allowRemoval, WHOLE_READ } from './rows.js';
import { TABLES } from './tables.js';

export interface ErasureRequest extends Person {
  confirm?: string | undefined;
  /** Also deletes the uploaded exports that name them. */
  removeUploads?: boolean | undefined;
}

const ERASED = 'person.details_erased';

/**
 * A run or a replay holds names, and the hashes of blobs, in its worker's memory. A file that has not been read cannot be
 * searched, and its text would arrive once the name is no longer masked.
 */
async function refuseIfRunning({ db, organizationId }: Reader, since: Date): Promise<void> {
  const OR = [{ status: 'running' as const }, { createdAt: { gte: since } }, { finishedAt: { gte: since } }];
  const createdAt = { gt: new Date(Date.now() - REPLAY_TIMEOUT_MS) };
  if (
    (await db.runRevision.count({ where: { organizationId, OR } })) ||
    (await db.replay.count({ where: { organizationId, status: 'running', createdAt } })) ||
    (await db.attachment.count({ where: { organizationId, status: 'queued' } }))
  )
    throw new Fault('conflict', BUSY);
}

/** Nothing goes out with other words, or to another address, than a person saw. */
async function withdraw(change: Change, names: (value: unknown) => boolean): Promise<void> {
  const { db, organizationId } = change;
  const waiting = await db.delivery.findMany({
    where: { organizationId, status: { in: ['held', 'pending', 'sending', 'unknown', 'dead', 'not_sent'] } },
    include: { action: true },
  });
  const addressed = waiting.filter(({ recipient }) => names(recipient));
  const naming = waiting.filter(({ action }) => action && names([action.draft, action.edit, action.evidence]));
  if ([...addressed, ...naming].some(({ status }) => status === 'sending')) throw new Fault('conflict', BUSY);
  const unsent = [...naming, ...addressed.filter(({ action }) => action?.type === 'reminder')];
  const ids = unsent.flatMap(({ actionId, status }) => (status !== 'not_sent' && actionId) || []);
  await voidActions(change, { id: { in: ids } }, WITHDRAWN);
  // These stay for a person to settle, who can no longer send them.
  for (const { id, reason } of naming.filter(({ status }) => status === 'unknown' || status === 'not_sent'))
    await db.delivery.update({ where: { id }, data: { reason: [reason, WITHDRAWN].join(' ').trim() } });
  for (const delivery of addressed) await moveDelivery(change, delivery, { status: 'cancelled', reason: WITHDRAWN });
}

/** Not by `removeUpload`, whose audit entry would list the files' names. */
async function removeUploads(reader: Reader, names: string[]): Promise<void> {
  const { db, organizationId } = reader;
  const all = await uploadsInUse(reader);
  const uploads = all.filter(({ name }) => !names.includes(name));
  await db.connection.updateMany({
    where: { organizationId, name: EXPORTS_CONNECTION },
    data: { config: { uploads } },
  });
  const gone = all.map(({ hash }) => hash).filter((hash) => !uploads.some((each) => each.hash === hash));
  await db.blob.deleteMany({ where: { organizationId, hash: { in: gone } } });
}

/** Sealed lists of what each placeholder stands for. A run that has ended has no more use for its own. */
async function dropPlaceholders(reader: Reader): Promise<void> {
  const { db, organizationId } = reader;
  await db.modelVault.deleteMany({ where: { organizationId, revision: { finishedAt: { not: null } } } });
  for (const { id } of await db.apiToken.findMany({ where: { organizationId } })) await forgetPlaceholders(reader, id);
}

/**
 * Puts a stand-in in place of a person's names and email throughout one organization, all or nothing. Gives what it
 * found. The names are never stored for it, not even until it is done.
 */
export async function eraseDetails(scope: Scope, request: ErasureRequest): Promise<Findings & { standIn: string }> {
  const { organizationId } = scope;
  const began = new Date();
  const erase: Parameters<typeof changeAcross<Findings & { standIn: string }>>[1] = async (db, auditAcross) => {
    const audit = anonymously(auditAcross, request.email);
    const change: Change = { db, organizationId, audit: (entry) => audit(organizationId, entry) };
    await lockAdmins(db);
    await lockOrganization(db, organizationId);
    await lockBoards(change);
    const person = await identify(change, request);
    requirePhrase(request, request.confirm);
    await refuseIfRunning(change, began);
    const found = await survey(change, person);
    const standIn = standInFor(1 + (await db.auditEvent.count({ where: { organizationId, action: ERASED } })));
    const [names, replace] = [detectorOf(person), replacerOf(person, standIn)];

    await allowRemoval(change);
    await withdraw(change, names);
    if (person.account) await eraseMember(db, audit, scope, person.account);
    if (person.email && person.standing === 'sole') await closeAccount(db, audit, person.email, person.account);
    if (request.removeUploads && found.uploads.length > 0) await removeUploads(change, found.uploads);
    const uploads = request.removeUploads ? [] : found.uploads;
    const readByModels = [TABLES.CodeChunk, TABLES.Skill, TABLES.EmployeeVersion].map(({ place }) => place);
    const stillThere = found.stays.some(({ place }) => readByModels.includes(place));
    await dropAddresses(change, names);
    await forgetNames(change, replace, stillThere ? person.names : null);
    await renameSubjects(change, replace);
    await dropPlaceholders(change);
    await rewriteRows(change, await rewriteBlobs(change, replace), ['KnownName']);
    await pruneVectors(change);

    change.audit({
      action: ERASED,
      target: { type: 'person', id: person.account?.id ?? v7(), name: standIn },
      after: {
        changed: found.goes.reduce((sum, { count }) => sum + count, 0),
        uploadsRemoved: found.uploads.length - uploads.length,
      },
    });
    // Looked for again, so that what is said to stay is what is there.
    const left = await survey(change, person);
    await refuseIfRunning(change, began);
    return { ...found, uploads, standIn, stays: [...left.stays, ...left.goes] };
  };
  return changeAcross(scope, erase, { timeout: WHOLE_READ.timeout });
}
