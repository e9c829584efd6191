import { type UseMutationResult, useMutation, useQueryClient } from '@tanstack/react-query';

/** A change on the server. Whatever is on the screen is fetched again before it counts as done. */
export function useChange<Input, Result>(
  action: (input: Input) => Promise<Result>,
  onDone?: (result: Result) => void,
): UseMutationResult<Result, Error, Input> {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input: Input) => action(input),
    async onSuccess(result) {
      await queries.invalidateQueries();
      onDone?.(result);
    },
  });
}
