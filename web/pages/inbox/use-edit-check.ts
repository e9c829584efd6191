import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { api, type ReplyOf } from '../../data/api.js';
import { usePaused } from '../../ui/use-paused.js';
import type { Draft } from '../actions/action-words.js';

type Check = ReplyOf<'POST /api/v1/approvals/{id}/check'>;

export function checkEdit(id: string, payload: Draft): Promise<Check> {
  return api('POST /api/v1/approvals/{id}/check', { params: { id }, body: { payload } });
}

export function isBlank({ subject, body }: Draft): boolean {
  return !subject.trim() || !body.trim();
}

/** Checks an edit against the evidence whenever the typing pauses. `current` is false while it lags the text. */
export function useEditCheck(id: string, edit: Draft): { check: UseQueryResult<Check>; current: boolean } {
  const paused = usePaused(edit);
  const check = useQuery({
    queryKey: ['check', id, paused],
    queryFn: () => checkEdit(id, paused),
    enabled: !isBlank(paused),
    placeholderData: keepPreviousData,
  });
  return { check, current: paused === edit && !check.isPlaceholderData };
}
