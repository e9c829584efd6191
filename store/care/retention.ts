import { isDeepStrictEqual } from 'node:util';
import { DAY_MS } from '../../domain/calendar.js';
import { KEEP_ALL, RETAINED_KINDS, type Retained, type RetentionDays } from '../../domain/care/retention.js';
import { type Change, inChange } from '../audit/change.js';
import { lockBoards } from '../board/lock.js';
import { getOrganization, lockOrganization } from '../organizations.js';
import type { Reader, Scope } from '../scope.js';
import { expireMemory, expireTasks } from './expire-board.js';
import { expireRecords } from './expire-records.js';
import { expireAttachments, expireConversations, expireMessages, expireModelTexts } from './expire-texts.js';
import { allowRemoval } from './rows.js';
import { dropUnusedBlobs } from './unused-blobs.js';

export interface Retention {
  days: RetentionDays;
  appliedAt: Date | null;
}

/** Each takes one batch of what is older than the time given, and says how much that was. */
const EXPIRE: Record<Retained, (change: Change, before: Date) => Promise<number>> = {
  conversations: expireConversations,
  messages: expireMessages,
  tasks: expireTasks,
  memory: expireMemory,
  modelTexts: expireModelTexts,
  attachments: expireAttachments,
  sourceRecords: expireRecords,
};

export async function getRetention({ db, organizationId }: Reader): Promise<Retention> {
  const row = await db.retention.findUnique({ where: { organizationId } });
  return { days: { ...KEEP_ALL, ...(row?.days as Partial<RetentionDays>) }, appliedAt: row?.appliedAt ?? null };
}

export function setRetention(scope: Scope, changes: Partial<RetentionDays>): Promise<Retention> {
  return inChange(scope, async (change) => {
    const { db, organizationId, audit } = change;
    await lockOrganization(db, organizationId);
    const current = await getRetention(change);
    const days = { ...current.days, ...changes };
    if (isDeepStrictEqual(days, current.days)) return current;
    const data = { days, appliedAt: null };
    await db.retention.upsert({ where: { organizationId }, create: { organizationId, ...data }, update: data });
    const { name } = await getOrganization(change);
    const target = { type: 'organization', id: organizationId, name };
    audit({ action: 'retention.updated', target, before: current.days, after: days });
    return data;
  });
}

/** Daily, and after a change. Not under the kill switch, when somebody may be looking into what happened. */
export async function isRetentionDue(reader: Reader): Promise<boolean> {
  const { days, appliedAt } = await getRetention(reader);
  if (RETAINED_KINDS.every((kind) => days[kind] === null)) return false;
  return Date.now() - (appliedAt?.getTime() ?? 0) >= DAY_MS && !(await getOrganization(reader)).haltedAt;
}

/** Removes one batch of the first kind that has any to remove. False once there is nothing left to do. */
export async function applyRetention(scope: Scope): Promise<boolean> {
  const { organizationId } = scope;
  const target = { type: 'organization', id: organizationId };
  const days = await inChange(scope, async (change) => {
    // What would make something old needed again, such as a new example or a second send, takes one of these.
    await lockOrganization(change.db, organizationId);
    await lockBoards(change);
    if (!(await isRetentionDue(change))) return false;
    await allowRemoval(change);
    const { days } = await getRetention(change);
    for (const kind of RETAINED_KINDS) {
      const kept = days[kind];
      const removed = kept && (await EXPIRE[kind](change, new Date(Date.now() - kept * DAY_MS)));
      if (!removed) continue;
      change.audit({ action: 'retention.applied', target, after: { [kind]: removed, olderThanDays: kept } });
      return true;
    }
    return days;
  });
  if (typeof days === 'boolean') return days;

  // Outside those locks, since finding what nothing refers to reads much.
  if (await dropUnusedBlobs(scope, days)) return true;
  await scope.db.retention.updateMany({
    where: { organizationId, days: { equals: days } },
    data: { appliedAt: new Date() },
  });
  return false;
}
