import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Provider } from '../../domain/models/providers.js';
import { heldReplies, listenOnLoopback } from './held-replies.js';
import { completionOf, errorBody, refusalOf } from './model-flavours.js';

export interface FakeRequest {
  path: string;
  headers: Record<string, string | string[] | undefined>;
  /** The body as it arrived, to search for what must not be in it. */
  raw: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests read whatever was sent
  body: any;
  /** The text of all its messages. */
  text: string;
}

export interface FakeAnswer {
  text?: string;
  /** Sent as the text. */
  json?: unknown;
  /** Arguments that are a string are sent as they are. */
  toolCalls?: { name: string; arguments: unknown }[];
  refusal?: string;
  finishReason?: string;
  /** Over the counted tokens. Null leaves usage out. */
  usage?: object | null;
  /** Waits for `release()`, or for the client to go away. */
  hold?: boolean;
}

export type FakeReply =
  | string
  | FakeAnswer
  /** `error` goes in the flavour's envelope, and `body` is sent as it is. `retryAfter` is in seconds. */
  | { status: number; error?: object; body?: unknown; retryAfter?: number; headers?: Record<string, string> }
  /** Drops the connection. */
  | { reset: true };

export interface FakeModelOptions {
  reply?: (request: FakeRequest, index: number) => FakeReply | Promise<FakeReply>;
  /** Whose quirks it has. */
  flavour?: Provider;
  model?: string;
  /** Empty for a server that wants none. */
  key?: string;
}

export type FakeModel = Awaited<ReturnType<typeof startFakeModel>>;

/** A provider's chat completions on loopback. It records every request, whatever its path. */
export async function startFakeModel(options: FakeModelOptions = {}) {
  const { flavour = 'compatible', model = 'fake-model', key = 'sk-fake-7Qw3Zr9LmX2pV8tK' } = options;
  let standing = options.reply ?? (() => 'OK');
  const requests: FakeRequest[] = [];
  const script: FakeReply[] = [];
  const held = heldReplies();

  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming).catch(() => null);
    if (raw === null) return;
    const body = raw.startsWith('{') ? JSON.parse(raw) : {};
    const said = (body.messages ?? []).map(({ content }) => content?.[0]?.text ?? content ?? '').join('\n');
    const request = { path: incoming.url ?? '', headers: incoming.headers, raw, body, text: said };
    const index = requests.push(request) - 1;
    const send = (status: number, sent: unknown, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(typeof sent === 'string' ? sent : JSON.stringify(sent));

    const given = refusalOf(flavour, request, key) ?? script.shift() ?? (await standing(request, index));
    const reply = typeof given === 'string' ? { text: given } : given;
    if ('reset' in reply) return incoming.socket.resetAndDestroy();
    if ('status' in reply) {
      const { status, error, retryAfter, headers } = reply;
      const after = retryAfter === undefined ? {} : { 'retry-after': retryAfter };
      return send(status, reply.body ?? errorBody(flavour, status, error), { ...after, ...headers });
    }
    const cost = flavour === 'litellm' ? { 'x-litellm-response-cost': '0.0123' } : {};
    const answer = () => send(200, completionOf(flavour, request, reply, index), cost);
    return reply.hold ? response.once('close', held.hold(answer)) : answer();
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}/v1`;

  return {
    url,
    key,
    env: {
      ...{ CADRE_MODEL_URL: url, CADRE_MODEL: model, CADRE_MODEL_KEY: key },
      CADRE_MODEL_OPTIONS: flavour === 'compatible' ? '' : JSON.stringify({ provider: flavour }),
    },
    /** With a name, the body of `POST /api/v1/models`. */
    setup: { provider: flavour, url, model, ...(key && { key }) },
    /** Oldest first. */
    requests,
    /** The next replies, in order, before `reply` is asked again. */
    script: (...replies: FakeReply[]) => void script.push(...replies),
    /** Replaces `reply`. */
    always(reply: FakeReply | FakeModelOptions['reply']) {
      standing = typeof reply === 'function' ? reply : () => reply as FakeReply;
    },
    holding: held.count,
    release: held.release,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
