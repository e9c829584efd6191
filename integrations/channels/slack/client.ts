import { type Logger, LogLevel, webApi } from '@slack/bolt';
import type { SlackSetup } from '../../../domain/channel-setup.js';
import { guardedFetch } from '../../outbound.js';

const ignore = (): void => {};

/** The client's own log would go to the console unfiltered. Callers report its failures as results. */
export const silent: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

/** A client that never retries or waits, and whose calls together end within `timeoutMs` from now. */
export function slackClient({ token, apiUrl }: SlackSetup, timeoutMs: number): webApi.WebClient {
  const signal = AbortSignal.timeout(timeoutMs);
  return new webApi.WebClient(token, {
    ...(apiUrl && { slackApiUrl: apiUrl }),
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logger: silent,
    async fetch(url, request): Promise<Response> {
      const response = await guardedFetch()(url, { ...request, signal } as RequestInit);
      if (response.status !== 429 || /^\d+$/.test(response.headers.get('retry-after') ?? '')) return response;
      // Without a number of seconds the client throws an error that does not say that it was a rate limit.
      await response.body?.cancel();
      return new Response(null, { status: 429, headers: { 'retry-after': '0' } });
    },
  });
}
