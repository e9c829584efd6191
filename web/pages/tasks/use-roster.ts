import { useApi } from '../../data/queries.js';
import type { Roster } from './task-words.js';

export function useRoster(teamId: string): Roster | undefined {
  return useApi('GET /api/v1/teams/{id}/board', { params: { id: teamId }, query: { limit: 1 } }, () => false).data;
}
