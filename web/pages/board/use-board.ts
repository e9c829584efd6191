import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api } from '../../data/api.js';
import { POLL_MS, queryClient } from '../../data/queries.js';
import { usePaused } from '../../ui/use-paused.js';
import { type Board, pollWhileAtWork } from '../tasks/task-words.js';
import type { Filters } from './use-board-address.js';

/** A worker turns a move or an accepted handoff into a task a moment later, which should not wait for a calm poll. */
const AFTERMATH_MS = 5000;

function pollOf(board: Board | undefined): number {
  const changes = queryClient.getMutationCache().getAll();
  if (changes.some(({ state }) => Date.now() - state.submittedAt < AFTERMATH_MS)) return POLL_MS.live;
  return pollWhileAtWork(board?.columns.flatMap(({ items }) => items) ?? []);
}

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
    refetchInterval: ({ state }) => pollOf(state.data),
  });
}
