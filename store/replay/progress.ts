import { Fault } from '../../domain/errors.js';
import type { ItemResult } from '../../domain/replay/differences.js';
import type { Both, Side } from '../../domain/replay/replay.js';
import type { Replay, ReplayItem } from '../generated/client.js';
import type { Reader, Scope } from '../scope.js';

export type OpenReplay = Omit<Replay, 'sides'> & { sides: Both<Side> };

export async function getOpenReplay({ db, organizationId }: Reader, id: string): Promise<OpenReplay> {
  const replay = await db.replay.findUnique({ where: { id, organizationId, finishedAt: null } });
  if (!replay) throw new Fault('conflict', 'The replay has ended already.');
  return { ...replay, sides: JSON.parse(replay.sides) };
}

/** Gives how many days and tasks it has. */
export async function beginReplay({ db, organizationId }: Reader, id: string): Promise<number> {
  await db.replay.updateMany({ where: { id, organizationId, status: 'queued' }, data: { status: 'running' } });
  return db.replayItem.count({ where: { organizationId, replayId: id } });
}

export function getItem({ db, organizationId }: Reader, replayId: string, position: number): Promise<ReplayItem> {
  return db.replayItem.findUniqueOrThrow({ where: { organizationId, replayId_position: { replayId, position } } });
}

export interface Replayed {
  result: ItemResult;
  /** What a model would write from, on each side. */
  input: object;
  carried?: object;
}

/** The first attempt to get this far stands, together with what it hands on, so that no day is counted twice. */
export function saveItem(
  { db, organizationId }: Scope,
  { id: replayId, withModel }: OpenReplay,
  position: number,
  { result, input, carried }: Replayed,
): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.replayItem.updateMany({
      where: { organizationId, replayId, position, result: null },
      data: { result: JSON.stringify(result), input: withModel && result.rewritable ? JSON.stringify(input) : null },
    });
    if (count > 0 && carried)
      await tx.replay.updateMany({ where: { id: replayId }, data: { carried: JSON.stringify(carried) } });
  });
}

/** The positions of the latest items that a model is to write again. */
export async function listRewritable(
  { db, organizationId }: Reader,
  replayId: string,
  take: number,
): Promise<number[]> {
  const rows = await db.replayItem.findMany({
    where: { organizationId, replayId, input: { not: null } },
    orderBy: { position: 'desc' },
    select: { position: true },
    take,
  });
  return rows.map(({ position }) => position);
}

/** Does nothing once the item has been rewritten, or the replay has ended. */
export async function amendItem({ db }: Reader, item: ReplayItem, result: ItemResult, isLast: boolean): Promise<void> {
  const { replayId, position } = item;
  const data = { result: JSON.stringify(result), ...(isLast && { input: null }) };
  await db.replayItem.updateMany({ where: { replayId, position, input: { not: null } }, data });
}

/** Keeps the first reason, which is the cause of any later one. */
export async function noteProblem({ db, organizationId }: Reader, id: string, problem: string): Promise<void> {
  await db.replay.updateMany({ where: { id, organizationId, finishedAt: null, problem: null }, data: { problem } });
}

export function endReplay({ db, organizationId }: Scope, id: string, status: 'completed' | 'failed'): Promise<void> {
  return db.$transaction(async (tx) => {
    const data = { status, carried: null, finishedAt: new Date() };
    await tx.replay.updateMany({ where: { id, organizationId, finishedAt: null }, data });
    await tx.replayItem.updateMany({ where: { organizationId, replayId: id }, data: { input: null } });
  });
}
