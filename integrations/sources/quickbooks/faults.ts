import { z } from 'zod';
import { SourceFailure } from '../../../domain/sources.js';
import { type Reply, retryAfterOf } from '../live/reply.js';

/** The limit is by the minute, and a throttled reply need not say how long to wait. */
const THROTTLE_MS = 60_000;

const coded = z.array(z.object({ code: z.string().nullish() })).nullish();
const fault = z.object({ Error: coded, error: coded, type: z.string().nullish() }).nullish();
const envelope = z.object({ Fault: fault, fault, QueryResponse: z.object({ Fault: fault }).nullish() });

/** A fault comes under any status, as JSON in either letter case or as XML. Its text can quote the token, and is not read. */
function faultIn(reply: Reply): { code: number; type: string } | undefined {
  const body = envelope.safeParse(reply.peek()).data;
  const found = body?.Fault ?? body?.fault ?? body?.QueryResponse?.Fault;
  if (found) return { code: Number((found.Error ?? found.error)?.[0]?.code), type: found.type ?? '' };
  const xml = !body && /<Fault type="(\w*)">\s*<Error code="(\d+)"/.exec(reply.bytes.toString('utf8', 0, 2000));
  return xml ? { code: Number(xml[2]), type: xml[1] ?? '' } : undefined;
}

export function classify(reply: Reply): SourceFailure | undefined {
  const found = faultIn(reply);
  if (found?.code === 3001 || reply.status === 429)
    return new SourceFailure('passing', 'QuickBooks is limiting requests.', retryAfterOf(reply) ?? THROTTLE_MS);
  if (!found) return undefined;

  const which = found.code ? `fault ${found.code}` : 'a fault';
  if (found.code === 3200 || reply.status === 401)
    return new SourceFailure('dead', 'QuickBooks does not accept the credential.');
  if (found.code === 3100)
    return new SourceFailure(
      'refused',
      `QuickBooks does not let this app read the company (${which}). Check the company ID, and that sandbox keys go with the sandbox address.`,
    );
  return reply.status >= 500 || /^system/i.test(found.type)
    ? new SourceFailure('passing', `QuickBooks is not available (${which}).`)
    : new SourceFailure(
        'refused',
        `QuickBooks refused a request (${which}). Check the user's rights and the subscription.`,
      );
}
