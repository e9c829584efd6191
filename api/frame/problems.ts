import { STATUS_CODES } from 'node:http';
import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Logger } from 'pino';
import { z } from 'zod';
import { Fault, type FaultKind } from '../../domain/errors.js';
import { type Database, isAnswering } from '../../store/database.js';
import { routeOf } from './trace.js';

export const PROBLEM_TYPE = 'application/problem+json';

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe('What happened and what to do, fit to show to a person'),
    outcome: z.string().optional().describe('For a decision that came too late, what became of the action'),
    version: z.int().optional().describe("With `outcome`, the action's present version"),
    limitedBy: z.literal('plan').optional().describe("The organization's plan refused it, and not the caller's role"),
    evaluationId: z.string().optional().describe('The evaluation that stands in the way of a change'),
    evaluating: z.boolean().optional().describe('It has not ended. Send the change again once it has passed'),
    errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: 'Problem' });

export type Problem = z.output<typeof problemSchema>;

const STATUS: Record<FaultKind, ContentfulStatusCode> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_many: 429,
  unavailable: 503,
};

/** An error that nobody expected is no fault of Cadre's while its database is down, and the request is worth repeating. */
export async function explainOutage(db: Database, cause: Error): Promise<Error> {
  if (cause instanceof Fault || cause instanceof HTTPException || (await isAnswering(db))) return cause;
  return new Fault('unavailable', 'Cadre cannot reach its database. Try again in a moment.', { cause });
}

/** The one place where an error becomes a reply, as RFC 9457 problem details. */
export function problemReply(c: Context, error: Error, log: Logger): Response {
  const status = error instanceof Fault ? STATUS[error.kind] : error instanceof HTTPException ? error.status : 500;
  if (status >= 500) log.error({ err: error, method: c.req.method, route: routeOf(c) }, 'A request failed');
  if (status === 401) c.header('WWW-Authenticate', 'Bearer');

  const issues = error instanceof Fault && error.cause instanceof z.ZodError ? error.cause.issues : undefined;
  const problem: Problem = {
    ...(error instanceof Fault && error.details),
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    detail: status === 500 ? "Something went wrong in Cadre. The server's log says what." : error.message,
    errors: issues?.slice(0, 50).map(({ path, message }) => ({ path: path.join('.'), message })),
  };
  return c.json(problem, status, { 'Content-Type': PROBLEM_TYPE });
}
