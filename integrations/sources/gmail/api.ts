import { z } from 'zod';
import { SourceFailure } from '../../../domain/sources.js';
import type { SourceContext } from '../adapter.js';
import { type Bearer, createHttp, type Http } from '../live/http.js';
import { readPages } from '../live/lists.js';
import { type Reply, retryAfterOf } from '../live/reply.js';
import { NAME } from './settings.js';

/** Quota units. A mailbox has 6,000 a minute. */
export const COST = { list: 5, metadata: 20, full: 60, attachment: 20 };
/** Google seldom says how long to wait. */
const USUAL_PAUSE_MS = 10_000;

const errorSchema = z.object({ error: z.object({ errors: z.array(z.object({ reason: z.string() })).default([]) }) });

/** Throttling and a missing permission both come as 403. Only the reason tells them apart. */
function classify(reply: Reply): SourceFailure | undefined {
  const reasons = errorSchema.safeParse(reply.peek()).data?.error.errors.map(({ reason }) => reason);
  if (reply.status === 429 || reasons?.some((reason) => /limitExceeded|quotaExceeded/i.test(reason)))
    return new SourceFailure('passing', `${NAME} is limiting requests.`, retryAfterOf(reply) ?? USUAL_PAUSE_MS);
  if (reasons?.includes('insufficientPermissions'))
    return new SourceFailure('dead', `${NAME} was connected without the permission to read mail.`);
  if (reasons?.includes('accessNotConfigured'))
    return new SourceFailure('refused', 'The Gmail API is off in the Google Cloud project. Enable it.');
  return undefined;
}

export function openGmail(baseUrl: string, bearer: Bearer, context: SourceContext): Http {
  return createHttp(context, {
    name: NAME,
    baseUrl: `${baseUrl.replace(/\/+$/, '')}/gmail/v1/users/me`,
    bearer,
    rates: [{ name: 'mailbox', units: 6000, perMs: 60_000 }],
    classify,
  });
}

export const gmailId = z.string().regex(/^[\w-]+$/);

/** An empty list has no array, so the estimate is what tells it from a reply that is no list at all. */
const pageSchema = z.object({
  messages: z.array(z.object({ id: gmailId })).default([]),
  nextPageToken: z.string().optional(),
  resultSizeEstimate: z.number(),
});

/** The ids of the messages that match, outside Spam and Trash. */
export function listIds(http: Http, q: string, labelIds?: string): Promise<string[]> {
  return readPages<string>(NAME, String, async (pageToken) => {
    const reply = await http('messages', { query: { q, labelIds, maxResults: 500, pageToken }, cost: COST.list });
    const { messages, nextPageToken } = reply.json(pageSchema);
    return { items: messages.map(({ id }) => id), next: nextPageToken };
  });
}
