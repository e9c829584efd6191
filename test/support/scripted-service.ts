import { createServer, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { listenOnLoopback } from './held-replies.js';

export interface Call {
  path: string;
  /** The query, with the fields of a form or of a JSON body. */
  given: Record<string, string>;
  headers: IncomingHttpHeaders;
}

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** Anything but text and bytes goes as JSON. */
  body?: unknown;
}

/** A service on loopback whose replies a test can replace. */
export async function startService(answer: (call: Call, origin: string) => Reply) {
  const calls: Call[] = [];
  let hook: (call: Call) => Reply | undefined = () => undefined;
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', origin);
    const sent = await text(request);
    const fields = sent.startsWith('{') ? JSON.parse(sent) : Object.fromEntries(new URLSearchParams(sent));
    const call = {
      path: pathname,
      given: { ...Object.fromEntries(searchParams), ...fields },
      headers: request.headers,
    };
    calls.push(call);
    const { status = 200, headers, body = '' } = hook(call) ?? answer(call, origin);
    const isRaw = typeof body === 'string' || body instanceof Uint8Array;
    response.writeHead(status, { ...(!isRaw && { 'content-type': 'application/json' }), ...headers });
    response.end(isRaw ? body : JSON.stringify(body));
  });
  const origin = `http://127.0.0.1:${await listenOnLoopback(server)}`;

  return {
    origin,
    calls,
    /** Sees each call first. It may change the service's data, or give the reply itself. */
    intercept(next: typeof hook = () => undefined) {
      hook = next;
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
