import { z } from 'zod';
import { type FailureKind, SourceFailure } from '../../../domain/sources.js';
import type { AdapterContext } from '../adapter.js';
import { downloadFile } from '../live/download.js';
import { type Call, createHttp } from '../live/http.js';
import { readPages } from '../live/lists.js';
import type { Reply } from '../live/reply.js';
import { type Post, postSchema } from './post.js';
import { type Config, NAME, type Secret } from './settings.js';

type Query = NonNullable<Call['query']>;

/** Slack limits each method by itself. */
const PER_MINUTE = { 'auth.test': 100, 'users.info': 100, 'conversations.history': 50, 'conversations.replies': 50 };
type Method = keyof typeof PER_MINUTE;

/** Null if Slack answers with one of the errors `gone`. */
export interface Api {
  call<T>(method: Method, query: Query, schema: z.ZodType<T>): Promise<T>;
  call<T>(method: Method, query: Query, schema: z.ZodType<T>, gone: string[]): Promise<T | null>;
}

const FAILURES: [RegExp, FailureKind, advice: string][] = [
  [/^(not_authed|invalid_auth|account_inactive|token_(revoked|expired))$/, 'dead', ''],
  [/^(rate_?limited|(internal|fatal)_error|service_unavailable|request_timeout|invalid_cursor)$/, 'passing', ''],
  [/^(not_in_channel|channel_not_found)$/, 'refused', " Check the channel's ID, and invite the app to it."],
  [/^missing_scope$/, 'refused', ' Add the scope to the app, and install it again.'],
];

const refusalSchema = z.object({ ok: z.literal(false), error: z.string().regex(/^[a-z_]{1,60}$/) });

export function openApi({ apiUrl }: Config, context: AdapterContext<Secret>): Api {
  const http = createHttp(context, {
    name: NAME,
    baseUrl: apiUrl,
    headers: { Authorization: `Bearer ${context.secret.token}` },
  });

  /** A failure is a 200 with `ok: false`. */
  async function call<T>(method: Method, query: Query, schema: z.ZodType<T>, gone: string[] = []): Promise<T | null> {
    const reply = await http(method, { query, rates: [{ name: method, units: PER_MINUTE[method], perMs: 60_000 }] });
    const code = refusalSchema.safeParse(reply.peek()).data?.error;
    if (!code) return reply.json(z.looseObject({ ok: z.literal(true) }).pipe(schema as z.ZodType<T, { ok: true }>));
    if (gone.includes(code)) return null;
    const [, kind = 'refused', advice = ''] = FAILURES.find(([codes]) => codes.test(code)) ?? [];
    throw new SourceFailure(kind, `${NAME} answered ${code}${query.channel ? ` for ${query.channel}` : ''}.${advice}`);
  }
  return { call } as Api;
}

const pageSchema = z
  .object({
    messages: z.array(postSchema),
    has_more: z.boolean().optional(),
    response_metadata: z.object({ next_cursor: z.string().optional() }).prefault({}),
  })
  .refine(({ has_more, response_metadata }) => !has_more || response_metadata.next_cursor, { path: ['has_more'] });

/** A page that is short, or empty, need not be the last. A thread that was deleted meanwhile has no posts. */
export function listPosts(api: Api, method: Method & `conversations.${string}`, query: Query): Promise<Post[]> {
  return readPages<Post>(
    NAME,
    ({ ts }) => ts,
    async (cursor) => {
      const page = await api.call(method, { ...query, limit: 999, cursor }, pageSchema, ['thread_not_found']);
      return { items: page?.messages ?? [], next: page?.response_metadata.next_cursor };
    },
  );
}

/** Without the scope for files Slack sends its sign-in page, or redirects to it. */
function classifyFile({ status }: Reply): SourceFailure | undefined {
  if (status < 300 || status >= 400) return undefined;
  return new SourceFailure('passing', `${NAME} did not give the file. Check that the app has the files:read scope.`);
}

/** A file in Drive or Dropbox has that service's address, which is refused before any request. */
export function download(
  { filesUrl }: Config,
  context: AdapterContext<Secret>,
  { url, type }: Post['files'][number],
  maxBytes: number,
): Promise<Uint8Array> {
  const headers = { Authorization: `Bearer ${context.secret.token}` };
  const http = createHttp(context, { name: NAME, baseUrl: filesUrl, headers, classify: classifyFile });
  return downloadFile(NAME, http, url, { maxBytes, declaredType: type });
}
