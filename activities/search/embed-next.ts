import { ApplicationFailure, Context } from '@temporalio/activity';
import { retryDelayMs } from '../../domain/actions/retry.js';
import { TEXTS_AT_ONCE } from '../../domain/models/embedding.js';
import { READ_ATTEMPTS } from '../../domain/work.js';
import { haltedSince } from '../../store/actions/safety.js';
import { isRefusing } from '../../store/models/alerts.js';
import type { Embedder } from '../../store/models/embed.js';
import { findEmbedder } from '../../store/models/routes.js';
import type { Scope } from '../../store/scope.js';
import { mayEmbedMore } from '../../store/search/allowance.js';
import { dropOtherSpaces, listUnembedded, pruneVectors } from '../../store/search/embeddings.js';
import { prepareIndex } from '../../store/search/pgvector.js';
import { findSpace } from '../../store/search/spaces.js';
import { embedBatch } from './embed-batch.js';

const TEXTS_IN_A_STEP = 32 * TEXTS_AT_ONCE;
const LONGEST_RETRY_MS = 60_000;

/**
 * Embeds some of the texts that have no vector, from the hash after `after`. Gives where to go on, or null at the end
 * and where the model gives no more: the sweep then begins again, and full text serves meanwhile.
 */
export async function embedNext(scope: Scope, embedder: Embedder, after: string): Promise<string | null> {
  if (!after) await pruneVectors(scope);
  const route = await findEmbedder(scope, embedder.settings);
  if (!route || (await haltedSince(scope)) || (await isRefusing(scope, route))) return null;
  const space = await findSpace(scope, route);
  if (space) await prepareIndex(scope, space.probe.length);
  const texts = await listUnembedded(scope, space?.id ?? null, after, space ? TEXTS_IN_A_STEP : TEXTS_AT_ONCE);
  if (texts.length === 0 && space) await dropOtherSpaces(scope, space.id);

  const { attempt } = Context.current().info;
  for (let first = 0; first < texts.length; first += TEXTS_AT_ONCE) {
    if (!(await mayEmbedMore(scope))) return null;
    const batch = texts.slice(first, first + TEXTS_AT_ONCE);
    const shortfall = await embedBatch(scope, embedder, route, batch, attempt >= READ_ATTEMPTS);
    if (!shortfall) continue;
    if (shortfall.retryAfterMs === undefined || attempt >= READ_ATTEMPTS) return null;
    const nextRetryDelay = retryDelayMs(
      attempt,
      1000,
      Math.random(),
      Math.min(shortfall.retryAfterMs, LONGEST_RETRY_MS),
    );
    throw ApplicationFailure.create({ type: 'model_unavailable', message: shortfall.reason, nextRetryDelay });
  }
  return texts.at(-1)?.hash ?? null;
}
