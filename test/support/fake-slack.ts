import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { heldReplies, listenOnLoopback } from './held-replies.js';
import { slackEvents } from './slack-events.js';
import { slackSockets } from './slack-sockets.js';
import { slackWorkspace } from './slack-workspace.js';

export type SlackReply =
  /** An HTTP failure. `retryAfter` is in seconds. With `accepted`, the call takes effect all the same. It is given once `after` has settled. */
  | { status: number; retryAfter?: number; body?: string; accepted?: boolean; after?: () => Promise<unknown> }
  /** HTTP 200 with `ok: false`. */
  | { error: string; accepted?: boolean }
  /** Takes effect, then waits for `release()` or for the client to go away. */
  | 'hold'
  /** Takes effect, then drops the connection. */
  | 'reset'
  | 'ok';

type Standing = SlackReply | ((given: Record<string, string>) => SlackReply);

/** Those of the shipped manifest, which is what a user's app has. */
const manifest = parse(readFileSync(new URL('../../docs/slack-manifest.yaml', import.meta.url), 'utf8'));
const SCOPES: string[] = manifest.oauth_config.scopes.bot;

/** Slack on loopback: its Web API, its events and Socket Mode. */
export async function startFakeSlack({ token = 'xoxb-test-4f9a1c', scopes = SCOPES } = {}) {
  const workspace = slackWorkspace();
  const { messages, methods, limits, add, users, channels, whispers, reactions } = workspace;
  const [appToken, signingSecret] = [`xapp-1-${randomUUID()}`, randomUUID()];
  const calls: { method: string; given: Record<string, unknown>; at: number }[] = [];
  const scripts = new Map<string, SlackReply[]>();
  const standing = new Map<string, Standing>();
  const held = heldReplies();

  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '', 'http://127.0.0.1');
    const method = url.pathname.replace('/api/', '');
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const isJson = request.headers['content-type']?.startsWith('application/json');
    const fields = isJson ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    const given = { ...Object.fromEntries(url.searchParams), ...fields };
    calls.push({ method, given, at: Date.now() });

    const answer = (result: object) => {
      response.writeHead(200, { 'content-type': 'application/json', 'x-oauth-scopes': scopes.join(',') });
      response.end(JSON.stringify(result));
    };
    const offered = request.headers.authorization?.replace('Bearer ', '') ?? (isJson ? undefined : given.token);
    if (offered !== (method === 'apps.connections.open' ? appToken : token))
      return answer({ ok: false, error: offered ? 'invalid_auth' : 'not_authed' });

    const next = scripts.get(method)?.shift() ?? standing.get(method) ?? 'ok';
    const reply = typeof next === 'function' ? next(given) : next;
    const takesEffect = typeof reply === 'string' || reply.accepted;
    const result = (takesEffect && methods[method]?.(given)) || { ok: false, error: 'unknown_method' };
    if (reply === 'ok') return answer(result);
    if (reply === 'reset') return request.socket.resetAndDestroy();
    if (reply === 'hold') {
      const forget = held.hold(() => answer(result));
      return response.once('close', forget);
    }
    if ('error' in reply) return answer({ ok: false, error: reply.error });
    await reply.after?.();
    response.writeHead(reply.status, reply.retryAfter === undefined ? {} : { 'retry-after': reply.retryAfter });
    return response.end(reply.body);
  });
  const apiUrl = `http://127.0.0.1:${await listenOnLoopback(server)}/api/`;
  const sockets = slackSockets(server);
  methods['apps.connections.open'] = sockets.open;

  return {
    ...slackEvents(workspace, signingSecret),
    ...{ appToken, signingSecret, sockets, methods, users, channels, whispers, reactions },
    env: { SLACK_BOT_TOKEN: token, SLACK_API_URL: apiUrl },
    setup: { channel: 'slack' as const, token, apiUrl },
    /** What was posted, oldest first. */
    messages,
    calls,
    limits,
    /** Puts somebody else's message in a conversation. */
    add,
    /** The next replies to a method, in order. */
    script(method: string, ...replies: SlackReply[]) {
      scripts.set(method, [...(scripts.get(method) ?? []), ...replies]);
    },
    /** The reply to a method once its script has run out. `'ok'` ends an outage. */
    always: (method: string, reply: Standing) => void standing.set(method, reply),
    /** How many clients are waiting for a held reply. */
    holding: held.count,
    release: held.release,
    async close() {
      sockets.drop();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
