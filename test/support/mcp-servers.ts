import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { heldReplies, listenOnLoopback } from './held-replies.js';

const require = createRequire(import.meta.url);

/** The reference filesystem server, on one folder. */
export function filesystemAt(folder: string) {
  const main = require.resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
  return { transport: 'stdio', command: process.execPath, args: [main, folder] } as const;
}

const taking = (name: string) => ({ type: 'object', properties: { [name]: { type: 'string' } }, required: [name] });

/** A server of the older generation over HTTP, with sessions and a list in pages, that a test can change or break. */
export async function startDesk(token = 'desk-token-51Xq9') {
  const held = heldReplies();
  const desk = {
    token,
    tools: [
      {
        name: 'tickets.find',
        description: 'Finds tickets.',
        inputSchema: taking('query'),
        annotations: { readOnlyHint: true },
      },
      { name: 'tickets.file', description: 'Files a ticket.', inputSchema: taking('title') },
    ] as Record<string, unknown>[],
    calls: [],
    sessions: new Set<string>(),
    /** What the next calls get: a result's text, a result, an HTTP status, a dropped connection, or no answer yet. */
    script: [] as (string | number | { isError: true } | { drop: true } | { hold: true })[],
    /** Takes requests, and answers none. */
    silent: false,
    holding: held.count,
  };
  let opened = 0;

  const server = createServer(async (request, response) => {
    const raw = await text(request).catch(() => '');
    if (desk.silent)
      return response.once(
        'close',
        held.hold(() => {}),
      );
    const session = request.headers['mcp-session-id'] as string;
    if (request.headers.authorization !== `Bearer ${desk.token}`) return response.writeHead(401).end();
    if (request.method === 'DELETE') return response.writeHead(desk.sessions.delete(session) ? 200 : 404).end();
    if (!raw) return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(raw);
    const send = (status: number, body: object, headers = {}) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify({ jsonrpc: '2.0', id, ...body }));

    if (method === 'initialize') {
      desk.sessions.add(`session-${++opened}`);
      const result = {
        protocolVersion: '2025-11-25',
        capabilities: { tools: {} },
        serverInfo: { name: 'desk', version: '1' },
      };
      return send(200, { result }, { 'mcp-session-id': `session-${opened}` });
    }
    if (!desk.sessions.has(session))
      return send(400, { id: null, error: { code: -32000, message: 'No valid session' } });
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'tools/list') {
      const first = params?.cursor === undefined;
      return send(200, {
        result: first ? { tools: desk.tools.slice(0, 1), nextCursor: '' } : { tools: desk.tools.slice(1) },
      });
    }
    const next = desk.script.shift() ?? 'Done.';
    if (typeof next === 'number') return response.writeHead(next).end();
    desk.calls.push(params);
    const answer = (said: string, more = {}) =>
      send(200, { result: { content: [{ type: 'text', text: said }], ...more } });
    if (typeof next === 'string') return answer(next);
    if ('drop' in next) return request.socket.destroy();
    if ('hold' in next)
      return response.once(
        'close',
        held.hold(() => answer('Done.')),
      );
    return answer('No such queue.', next);
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}/mcp`;

  return Object.assign(desk, {
    address: { transport: 'http', url, allowPrivate: true, timeoutSeconds: 30 } as const,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  });
}
