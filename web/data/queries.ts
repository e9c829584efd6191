import {
  QueryClient,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from '@tanstack/react-query';
import { ApiError, api, type Endpoint, type ReplyOf, type RequestOf } from './api.js';

export const POLL_MS = { calm: 10_000, live: 700 };

function isRefusal(error: Error | null): boolean {
  return error instanceof ApiError && error.problem.status < 500;
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, where being offline is no obstacle.
    queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && !isRefusal(error) },
    mutations: { networkMode: 'always' },
  },
});

/** The client's argument types cannot be resolved for an endpoint that is itself a type parameter. */
const call = api as <Reply>(endpoint: Endpoint, request: object) => Promise<Reply>;

/** Reads a route, and reads it again as often as `pollMs` says while the tab is visible. */
export function useApi<E extends Endpoint>(
  endpoint: E,
  request: RequestOf<E>,
  pollMs: (reply: ReplyOf<E>) => number | false = () => POLL_MS.calm,
): UseQueryResult<ReplyOf<E>> {
  return useQuery<ReplyOf<E>>({
    queryKey: [endpoint, request],
    queryFn: () => call(endpoint, request),
    refetchInterval: ({ state }) => !isRefusal(state.error) && (state.data ? pollMs(state.data) : POLL_MS.calm),
  });
}

export type ItemOf<E extends Endpoint> = ReplyOf<E> extends { items: (infer Item)[] } ? Item : never;

/** A list whose `data` is the items of every page fetched so far. */
export function useList<E extends Endpoint>(
  endpoint: E,
  request: RequestOf<E> & { query?: object },
  pollMs: (items: ItemOf<E>[]) => number = () => POLL_MS.calm,
): UseInfiniteQueryResult<ItemOf<E>[]> {
  type Page = { items: ItemOf<E>[]; nextCursor: string | null };
  return useInfiniteQuery({
    queryKey: [endpoint, request, 'pages'],
    initialPageParam: null as string | null,
    queryFn: ({ pageParam: cursor }): Promise<Page> =>
      call(endpoint, { ...request, query: { ...request.query, cursor } }),
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    refetchInterval: ({ state }) => !isRefusal(state.error) && pollMs(state.data?.pages[0]?.items ?? []),
  });
}
