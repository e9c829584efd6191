import type { Turn } from '../../domain/models/conversation.js';
import type { FailureKind } from '../../domain/models/failures.js';
import type { Usage } from '../../domain/models/usage.js';
import type { ModelCall } from '../generated/client.js';
import type { Reader } from '../scope.js';
import { SETTLED_FIELDS, settledCalls } from './settled-calls.js';

export interface PastCall {
  id: string;
  key: string;
  routeId: string;
  failure: FailureKind | null;
  /** Set if the call finished. */
  turn: Turn | null;
}

/** In the order in which they ended, so that of two attempts that both finished, the same one always counts. */
export async function listPastCalls({ db, organizationId }: Reader, revisionId: string): Promise<PastCall[]> {
  const rows = await db.modelCall.findMany({
    where: { organizationId, revisionId, finishedAt: { not: null } },
    select: { id: true, key: true, routeId: true, failure: true, reply: true },
    orderBy: [{ finishedAt: 'asc' }, { id: 'asc' }],
  });
  return rows.map(({ reply, failure, ...call }) => ({
    ...call,
    failure: failure as FailureKind | null,
    turn: reply === null ? null : JSON.parse(reply),
  }));
}

type Ending = { status: 'answered' | 'unusable'; turn?: Turn } | { status: 'failed'; failure: FailureKind };

/** Without `usage`, the call stays counted at its reservation. */
export async function settleCall(
  { db, organizationId }: Reader,
  id: string,
  ending: Ending,
  problem: string | undefined,
  usage: Usage | undefined,
): Promise<void> {
  const end = 'failure' in ending ? { failure: ending.failure } : { reply: JSON.stringify(ending.turn) };
  const [settled] = await db.modelCall.updateManyAndReturn({
    where: { id, organizationId, status: 'sending' },
    data: { status: ending.status, ...end, problem, ...usage, finishedAt: new Date() },
    select: SETTLED_FIELDS,
  });
  if (settled) settledCalls.publish(settled);
}

/** Every request that a revision has sent, with those that failed. */
export async function usageOf(
  { db, organizationId }: Reader,
  revisionId: string,
): Promise<{ modelCalls: number; tokens: number; cost: number | null }> {
  const { _count, _sum } = await db.modelCall.aggregate({
    where: { organizationId, revisionId },
    _count: true,
    _sum: { inputTokens: true, outputTokens: true, cost: true },
  });
  const tokens = (_sum.inputTokens ?? 0) + (_sum.outputTokens ?? 0);
  return { modelCalls: _count, tokens, cost: _sum.cost?.toNumber() ?? null };
}

export type CallSummary = Omit<ModelCall, 'request' | 'reply'>;

/** Oldest first, and without their text, which a long run has megabytes of. */
export function listCalls(
  { db, organizationId }: Reader,
  revisionId: string,
  after: string | undefined,
  take: number,
): Promise<CallSummary[]> {
  return db.modelCall.findMany({
    where: { organizationId, revisionId, id: { gt: after } },
    omit: { request: true, reply: true },
    orderBy: { id: 'asc' },
    take,
  });
}

export function findCall({ db, organizationId }: Reader, runId: string, id: string): Promise<ModelCall | null> {
  return db.modelCall.findFirst({ where: { id, organizationId, revision: { runId } } });
}
