import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, type ReplyOf } from '../../data/api.js';
import { usePaused } from '../../ui/use-paused.js';
import type { Draft } from './draft.js';

export type Check = ReplyOf<'POST /api/v1/skills/{id}/check'>;

export interface Checked {
  check: Check | undefined;
  error: Error | null;
  /** The check is of the very text in the fields, and nothing in it blocks. */
  sound: boolean;
}

/** Has the server read the draft whenever the typing pauses, as it would read a push. */
export function useCheck({ id, files }: Draft): Checked {
  const paused = usePaused(files);
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['check-skill', id, paused],
    queryFn: ({ signal }) => api('POST /api/v1/skills/{id}/check', { params: { id }, body: { files: paused }, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const current = paused === files && !isPlaceholderData;
  return { check: data, error, sound: current && data !== undefined && !data.findings.some(({ blocks }) => blocks) };
}
