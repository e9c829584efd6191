import type { Context, MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import { type ReportSpan, readTraceparent } from '../../domain/trace.js';
import { openSpan } from '../../integrations/telemetry/spans.js';

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

/** The route as it is declared. A path, like a query, may hold a name, and a stranger can make up any number of them. */
export function routeOf(c: Context): string {
  const declared = matchedRoutes(c).find(({ method, path }) => method !== 'ALL' && !path.includes('*'));
  return declared?.path.replaceAll(/:(\w+)/g, '{$1}') ?? '/*';
}

/** Makes each request a span, in the caller's trace if it sends `traceparent`. The reply names the trace. */
export function traceRequests(report: ReportSpan): MiddlewareHandler {
  return async (c, next) => {
    const span = openSpan(report, readTraceparent(c.req.header('traceparent')));
    await span.run(next);
    // `c.header` would copy the finished reply into a stream.
    c.res.headers.set('Cadre-Trace-Id', span.context.traceId);
    const method = METHODS.includes(c.req.method) ? c.req.method : '_OTHER';
    const route = routeOf(c);
    const { status } = c.res;
    span.end({
      kind: 'request',
      name: `${method} ${route}`,
      method,
      route,
      outcome: `${status}`,
      failed: status >= 500,
    });
  };
}
