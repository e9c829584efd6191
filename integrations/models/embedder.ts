import type { Embedder } from '../../domain/models/embedding.js';
import type { Settings } from '../../settings.js';
import { prepareRedactor } from './redactor.js';

/** What `embedTexts` needs from outside. `stop` ends a request that is under way. */
export function embedderOf(settings: Settings, stop?: AbortSignal): Embedder<Settings> {
  return {
    settings,
    prepareRedactor,
    embed: async (route, key, body) => (await import('./gateway/index.js')).embed(route, key, body, stop),
  };
}
