import { Fault } from '../../domain/errors.js';
import type { ItemResult, Spend } from '../../domain/replay/differences.js';
import { CUT_OFF, REPLAY_TIMEOUT_MS } from '../../domain/replay/replay.js';
import { type Summary, summarize } from '../../domain/replay/summary.js';
import { spendOf } from '../evals/rehearsals.js';
import type { ReplayStatus } from '../generated/client.js';
import type { Reader } from '../scope.js';

export interface ReplayReport {
  id: string;
  status: ReplayStatus;
  withModel: boolean;
  problem: string | null;
  done: number;
  total: number;
  summary: Summary | null;
  cost: { spent: Spend; recorded: Spend };
}

export async function reportReplay(reader: Reader, id: string): Promise<ReplayReport> {
  const { db, organizationId } = reader;
  const replay = await db.replay.findUnique({ where: { id, organizationId }, omit: { sides: true, carried: true } });
  if (!replay) throw new Fault('not_found', 'There is no such replay.');
  const items = await db.replayItem.findMany({
    where: { organizationId, replayId: id },
    select: { revisionId: true, result: true },
    orderBy: { position: 'asc' },
  });
  const results = items.flatMap(({ result }): ItemResult[] => (result ? [JSON.parse(result)] : []));
  // A workflow that has timed out runs no last step.
  const lapsed = !replay.finishedAt && Date.now() - replay.createdAt.getTime() > REPLAY_TIMEOUT_MS;
  const status = lapsed ? 'failed' : replay.status;
  const rehearsed = results.flatMap(({ rehearsalIds = [] }) => rehearsalIds);
  const real = items.map(({ revisionId }) => revisionId);
  return {
    ...{ id, status, withModel: replay.withModel, done: results.length, total: items.length },
    problem: status === 'failed' ? (replay.problem ?? CUT_OFF) : null,
    summary: status === 'completed' ? summarize(results) : null,
    cost: { spent: await spendOf(reader, rehearsed), recorded: await spendOf(reader, real) },
  };
}

export async function teamOfReplay({ db, organizationId }: Reader, id: string): Promise<{ teamId: string } | null> {
  const seat = { select: { teamId: true } };
  const found = await db.replay.findUnique({
    where: { id, organizationId },
    select: { employee: { select: { seat } } },
  });
  return found?.employee.seat ?? null;
}
