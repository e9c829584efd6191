import { useQueryClient } from '@tanstack/react-query';
import { api, type RequestOf } from '../../data/api.js';
import { ACTION_STATUSES, type Action, titleOf } from '../actions/action-words.js';
import type { Settled } from './inbox-item.js';

export type Decision = Omit<RequestOf<'POST /api/v1/approvals/{id}/decision'>['body'], 'version'>;

/** Decides on the version that is on the screen. A refusal refreshes the page, which then shows the real outcome. */
export function useDecision(action: Action): (decision: Decision) => Promise<Settled> {
  const queries = useQueryClient();
  const { id, version } = action;
  return async (decision) => {
    try {
      const body = { ...decision, version };
      const { status } = await api('POST /api/v1/approvals/{id}/decision', { params: { id }, body });
      return { text: `${ACTION_STATUSES[status].word}: ${titleOf(action)}.`, actionId: id };
    } catch (error) {
      await queries.invalidateQueries();
      throw error;
    }
  };
}
