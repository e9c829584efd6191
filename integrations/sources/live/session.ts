import type { z } from 'zod';
import { Fault } from '../../../domain/errors.js';
import { type Source, SourceFailure } from '../../../domain/sources.js';
import type { AdapterContext, SourceAdapter, SourceContext, SourceHealth } from '../adapter.js';

/** Shorter values, such as a user name, also occur in honest text. */
const SHORTEST_SECRET = 8;

export const RECONNECT = 'Reconnect it on the Sources page.';

interface Opened {
  session: unknown;
  health: SourceHealth;
  context: AdapterContext;
}

/** A scope may have been written by hand, in the employee's file. */
function readScope(schema: z.ZodType | undefined, scope: unknown = {}): unknown {
  const parsed = schema?.safeParse(scope);
  if (!parsed?.error) return parsed?.data ?? {};
  const causes = parsed.error.issues.map(({ path, message }) => [...path, ` ${message}`].join(':').trim());
  throw new Fault('invalid', `The employee's scope for it is not valid. ${causes.join('; ')}.`);
}

/** A service may quote a token back in its complaint. */
function withoutSecrets(text: string, secret: unknown): string {
  const values = Object.values(secret ?? {}).filter((value) => String(value).length >= SHORTEST_SECRET);
  return values.reduce<string>((rest, value) => rest.replaceAll(String(value), '[hidden]'), text);
}

/** Connects, checks health and does `work`. A live source's connection is told how it went. */
export async function withSession<T>(
  adapter: SourceAdapter,
  source: Omit<Source, 'name'>,
  base: SourceContext,
  whole: boolean,
  work: (opened: Opened) => Promise<T>,
): Promise<T> {
  const { metadata } = adapter;
  const link = metadata.secret && base.link;
  let kept: unknown;
  const context: AdapterContext = {
    ...base,
    scope: readScope(metadata.scope, source.scope),
    secret: metadata.secret?.parse(await link?.openSecret()),
    lastState: async () => metadata.state?.safeParse(await link?.loadState()).data ?? null,
    keepState(state) {
      kept = state;
    },
  };
  try {
    const session = await adapter.connect(metadata.config.parse(source.config), context);
    const health = await adapter.healthCheck(session);
    if (!health.ok) throw new SourceFailure('refused', health.message);
    const result = await work({ session, health, context });
    if (whole && kept !== undefined) await link?.saveState(kept);
    await link?.report({ status: 'ok', message: health.message, synced: whole });
    return result;
  } catch (error) {
    if (!link || !(error instanceof Fault)) throw error;
    const { failure = 'refused', retryAfterMs } = error as Partial<SourceFailure>;
    const advice = failure === 'dead' && !/reconnect/i.test(error.message) ? ` ${RECONNECT}` : '';
    const message = withoutSecrets(error.message, context.secret) + advice;
    await link.report({ status: failure, message });
    throw new SourceFailure(failure, message, retryAfterMs);
  }
}
