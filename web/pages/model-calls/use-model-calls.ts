import { useEffect } from 'react';
import type { ItemOf } from '../../data/queries.js';
import { useList } from '../../data/queries.js';
import type { Spent } from '../../format/spend.js';

export type ModelCall = ItemOf<'GET /api/v1/runs/{id}/model-calls'>;

export interface CalledRun {
  id: string;
  revision?: number;
  status: string;
}

/** All of a run's calls, since their costs are added up. */
export function useModelCalls({ id, revision, status }: CalledRun): ModelCall[] {
  const query = { revision, limit: 200 };
  const { data, hasNextPage, fetchNextPage, refetch } = useList('GET /api/v1/runs/{id}/model-calls', {
    params: { id },
    query,
  });
  useEffect(() => void (hasNextPage && fetchNextPage()), [hasNextPage, fetchNextPage]);
  useEffect(() => void (status && refetch({ cancelRefetch: false })), [status, refetch]);
  return data ?? [];
}

export function spentOn(calls: ModelCall[]): Spent {
  const tokensOf = (some: ModelCall[]): number =>
    some.reduce((sum, call) => sum + call.inputTokens + call.outputTokens, 0);
  return {
    tokens: tokensOf(calls),
    dollars: calls.reduce((sum, { cost }) => sum + (cost ?? 0), 0),
    unpricedTokens: tokensOf(calls.filter(({ cost }) => cost === null)),
  };
}
