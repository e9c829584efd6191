import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../data/api.js';
import { POLL_MS } from '../../data/queries.js';
import { usePaused } from '../../ui/use-paused.js';
import { type Board, pollWhileAtWork } from '../tasks/task-words.js';
import type { Filters } from './use-board-address.js';

/** The last board stays on the screen while one with other filters is fetched. */
export function useBoard(teamId: string, filters: Filters, limit: number): UseQueryResult<Board> {
  const request = {
    params: { id: teamId },
    query: { ...filters, q: usePaused(filters.q)?.trim() || undefined, limit },
  };
  return useQuery({
    queryKey: ['GET /api/v1/teams/{id}/board', request],
    queryFn: () => api('GET /api/v1/teams/{id}/board', request),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { data } }) =>
      data ? pollWhileAtWork(data.columns.flatMap(({ items }) => items)) : POLL_MS.calm,
  });
}
