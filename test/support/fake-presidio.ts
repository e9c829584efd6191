import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** Presidio's analyzer on loopback. It finds each phrase of `entities`, and counts offsets in code points as Python does. */
export async function startFakePresidio(entities: Record<string, [type: string, score: number]> = {}) {
  const fake = {
    texts: [] as string[],
    /** Set to answer in some other way. */
    instead: undefined as ((response: ServerResponse) => void) | undefined,
  };
  const server = createServer(async (request, response) => {
    const send = (status: number, body: unknown) =>
      response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
    if (request.method !== 'POST' || request.url !== '/analyze')
      return send(404, { error: 'The requested URL was not found on the server.' });
    const { text, language, score_threshold: lowest = 0 } = await json(request);
    fake.texts.push(text);
    if (fake.instead) return fake.instead(response);
    if (!text || !language) return send(500, { error: `No ${text ? 'language' : 'text'} provided` });

    const results = Object.entries(entities).flatMap(([phrase, [type, score]]) =>
      [...text.matchAll(new RegExp(phrase, 'g'))].map(({ index }) => {
        const start = [...text.slice(0, index)].length;
        return { analysis_explanation: null, entity_type: type, score, start, end: start + [...phrase].length };
      }),
    );
    send(
      200,
      results.filter(({ score }) => score >= lowest),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(fake, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  });
}
