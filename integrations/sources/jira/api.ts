import { z } from 'zod';
import { SourceFailure } from '../../../domain/sources.js';
import type { AdapterContext } from '../adapter.js';
import { createHttp, type Http } from '../live/http.js';
import { readPages } from '../live/lists.js';
import { type Reply, retryAfterOf } from '../live/reply.js';
import type { Config, Secret } from './settings.js';

export const NAME = 'Jira';
const MOST_RESTARTS = 2;

export interface Site {
  http: Http;
  isCloud: boolean;
  /** The path of the REST API. */
  rest: string;
}

/** Search lets anonymous callers in, so a dead token can get a 200 with no issues. Only a header tells. */
function classify(reply: Reply): SourceFailure | undefined {
  if (/AUTHENTICATED_FAILED|AUTHENTICATION_DENIED/.test(reply.headers.get('X-Seraph-LoginReason') ?? ''))
    return new SourceFailure('dead', `${NAME} does not accept the token. It may have expired.`);
  if (reply.status !== 429) return undefined;
  const untilReset = Date.parse(reply.headers.get('X-RateLimit-Reset') ?? '') - Date.now();
  const waitMs = retryAfterOf(reply) ?? (untilReset > 0 ? untilReset : undefined);
  return new SourceFailure('passing', `${NAME} is limiting requests (429).`, waitMs);
}

export function openSite(
  { siteUrl, apiUrl, edition, email }: Config,
  context: AdapterContext<Secret>,
  publicOnly = false,
): Site {
  const { token } = context.secret;
  const isCloud = edition === 'cloud';
  if (isCloud && !email) throw new SourceFailure('refused', "Jira Cloud needs the token owner's email.");
  const Authorization = isCloud ? `Basic ${Buffer.from(`${email}:${token}`).toString('base64')}` : `Bearer ${token}`;
  const rates = [{ name: 'burst', units: 10, perMs: 1000 }];
  const http = createHttp(context, {
    name: NAME,
    baseUrl: apiUrl ?? siteUrl,
    headers: { Authorization },
    rates,
    classify,
    publicOnly,
  });
  return { http, isCloud, rest: isCloud ? 'rest/api/3' : 'rest/api/2' };
}

/** The account's name. Data Center answers a dead token with its login page. */
export async function whoAmI({ http, rest, isCloud }: Site): Promise<string> {
  const reply = await http(`${rest}/myself`);
  if (
    !isCloud &&
    reply.headers.get('Content-Type')?.startsWith('text/html') &&
    /log ?in|sign ?in/i.test(`${reply.bytes}`)
  )
    throw new SourceFailure('dead', `${NAME} sent its login page. The token may have expired.`);
  return reply.json(z.object({ displayName: z.string() })).displayName;
}

export interface Search<Item> {
  jql: string;
  fields: string[];
  pageSize: number;
  item: z.ZodType<Item>;
}

function byToken<Item extends { id: string }>(
  { http, rest }: Site,
  { jql, fields, pageSize, item }: Search<Item>,
): Promise<Item[]> {
  const page = z
    .object({ issues: z.array(item), nextPageToken: z.string().nullish(), isLast: z.boolean().optional() })
    .refine(({ isLast, nextPageToken }) => isLast !== false || nextPageToken, { path: ['nextPageToken'] });
  return readPages<Item>(
    NAME,
    ({ id }) => id,
    async (nextPageToken) => {
      const reply = await http(`${rest}/search/jql`, { json: { jql, fields, maxResults: pageSize, nextPageToken } });
      const { issues, nextPageToken: next } = reply.json(page);
      return { items: issues, next };
    },
  );
}

/** Each page begins with the last issue of the one before. If it does not, the list has shifted, and this gives null. */
async function byOffset<Item extends { id: string }>(
  { http, rest }: Site,
  { jql, fields, pageSize, item }: Search<Item>,
): Promise<Item[] | null> {
  const page = z.object({ issues: z.array(item), total: z.number() });
  let last: string | undefined;
  let shifted = false;
  const found = await readPages<Item>(
    NAME,
    ({ id }) => id,
    async (cursor) => {
      const startAt = Number(cursor ?? 0);
      const { issues, total } = (
        await http(`${rest}/search`, { json: { jql, fields, maxResults: pageSize, startAt } })
      ).json(page);
      const end = startAt + issues.length;
      shifted = (last !== undefined && issues[0]?.id !== last) || (issues.length === 0 && total > 0);
      last = issues.at(-1)?.id;
      return { items: issues, next: shifted || end >= total ? null : `${end - 1}` };
    },
  );
  return shifted ? null : found;
}

/** Whether any issue matches. A first page of Cloud's can be empty and still not the last. */
export async function hasIssues({ http, rest, isCloud }: Site, jql: string): Promise<boolean> {
  const reply = await http(`${rest}/search${isCloud ? '/jql' : ''}`, { json: { jql, fields: ['id'], maxResults: 1 } });
  const page = reply.json(z.object({ issues: z.array(z.unknown()), nextPageToken: z.string().nullish() }));
  return page.issues.length > 0 || Boolean(page.nextPageToken);
}

export async function search<Item extends { id: string }>(site: Site, asked: Search<Item>): Promise<Item[]> {
  // No edit moves an issue in this order.
  const ordered = { ...asked, jql: `${asked.jql} ORDER BY created ASC, key ASC` };
  if (site.isCloud) return byToken(site, ordered);
  for (let restarts = 0; restarts <= MOST_RESTARTS; restarts++) {
    const found = await byOffset(site, ordered);
    if (found) return found;
  }
  throw new SourceFailure('passing', `${NAME}'s issues kept changing while they were read.`);
}
