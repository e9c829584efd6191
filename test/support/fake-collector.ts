import { createServer, type IncomingHttpHeaders } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listenOnLoopback } from './held-replies.js';
import { until } from './until.js';

const valuesOf = (attributes = []) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** An OTLP receiver over HTTP, on loopback. It keeps every request's bytes, and reads those that are JSON. */
export async function startFakeCollector() {
  const requests: { path?: string; headers: IncomingHttpHeaders; body: Buffer }[] = [];
  const spans = [];
  let status = 200;
  const server = createServer(async (request, response) => {
    const { url: path, headers } = request;
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    requests.push({ path, headers, body });
    const json = headers['content-type'] === 'application/json';
    if (json && status === 200)
      for (const { resource, scopeSpans } of JSON.parse(`${body}`).resourceSpans)
        for (const span of scopeSpans.flatMap((scope) => scope.spans))
          spans.push({ ...span, attributes: valuesOf(span.attributes), resource: valuesOf(resource.attributes) });
    response.writeHead(status, { 'content-type': headers['content-type'] }).end(json ? '{}' : '');
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;

  return {
    ...{ requests, spans },
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json', OTEL_BSP_SCHEDULE_DELAY: '50' },
    answer(next: number) {
      status = next;
    },
    /** Waits for a span of that name, with those attributes. */
    span: (name: string, attributes = {}) =>
      until(() =>
        spans.find(
          (span) =>
            span.name === name && Object.entries(attributes).every(([key, value]) => span.attributes[key] === value),
        ),
      ),
    /** Waits for all its ancestors, and gives their names from the root down to its own. */
    async ancestry(span): Promise<string[]> {
      if (!span.parentSpanId) return [span.name];
      const isParent = ({ traceId, spanId }) => traceId === span.traceId && spanId === span.parentSpanId;
      return [...(await this.ancestry(await until(() => spans.find(isParent)))), span.name];
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
