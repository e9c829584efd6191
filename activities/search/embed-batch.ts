import type { Route } from '../../domain/models/connection.js';
import { PROBE } from '../../domain/models/embedding.js';
import type { FailureKind } from '../../domain/models/failures.js';
import { gistOf, isProgram } from '../../domain/search/code-words.js';
import { type Embeddable, type Embedded, type Embedder, embedTexts } from '../../store/models/embed.js';
import type { Scope } from '../../store/scope.js';
import { saveVectors, type Unembedded } from '../../store/search/embeddings.js';

/** The failures that one text can cause. */
const BY_A_TEXT: FailureKind[] = ['request', 'context', 'oversized', 'vectors'];

type Shortfall = Exclude<Embedded, { vectors: unknown }>;

function embeddable({ path, text }: Unembedded): Embeddable {
  return path === null ? { text } : { text: gistOf(path, text), isCode: isProgram(path) };
}

/**
 * Saves what the model gives for a batch, halving one that it refuses until the text to blame stands alone. Gives why
 * the model cannot go on, if it cannot. A server's own error is put down to a text only once waiting has not helped.
 */
export async function embedBatch(
  scope: Scope,
  embedder: Embedder,
  route: Route,
  whole: Unembedded[],
  isLastAttempt: boolean,
): Promise<Shortfall | null> {
  const expected: FailureKind[] = isLastAttempt ? [...BY_A_TEXT, 'error'] : BY_A_TEXT;
  const waiting = [whole];
  for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
    const result = await embedTexts(scope, embedder, route, batch.map(embeddable), { expected });
    if ('vectors' in result) await saveVectors(scope, result.spaceId, batch, result.vectors);
    else if (!result.failure || !expected.includes(result.failure)) return result;
    else if (batch.length > 1) waiting.push(batch.slice(batch.length >> 1), batch.slice(0, batch.length >> 1));
    else {
      // The text is to blame only if the model takes a harmless one in its place.
      const control = await embedTexts(scope, embedder, route, [{ text: PROBE }]);
      if (!('vectors' in control)) return control;
      await saveVectors(scope, control.spaceId, batch, [[]]);
    }
  }
  return null;
}
